package io.zferry.cli;

import io.zferry.input.CsvForm;
import io.zferry.layout.CodePage;
import io.zferry.options.DecimalMark;
import io.zferry.warehouse.CsvTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** CSV files that a query reads as tables. */
final class CsvFlags {
  @Option(
      names = "--csv",
      paramLabel = "NAME=FILE",
      description = "A CSV file, as a table with exact numbers. Repeatable.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "--input-encoding",
      paramLabel = "PAGE",
      description = "Their code page. Default: UTF-8.")
  String encoding = CodePage.UTF8.name();

  @Option(
      names = "--text",
      paramLabel = "COLUMN",
      split = ",",
      description = "A column of theirs that stays text, though it looks like numbers or dates.")
  List<String> textColumns = new ArrayList<>();

  @Option(
      names = "--decimal-mark",
      paramLabel = "point|comma",
      description = "Needed where a number such as 1.234 has two readings.")
  @Nullable DecimalMark mark;

  @Option(
      names = "--csv-header",
      paramLabel = "find|first|none",
      description =
          "Default: find, below any titles. With none, the columns are column1 and so on.")
  CsvForm.Header header = CsvForm.Header.FIND;

  List<CsvTable> tables() {
    Set<String> text =
        textColumns.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
    return Pairs.of("--csv", files).entrySet().stream()
        .map(
            file ->
                new CsvTable(
                    file.getKey(),
                    file.getValue(),
                    new CsvForm(CodePage.of(encoding), header, List.of()),
                    mark,
                    text))
        .toList();
  }
}
