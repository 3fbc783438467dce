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
      description = "The code page of the CSV files. Default: UTF-8.")
  String encoding = CodePage.UTF8.name();

  @Option(
      names = "--text",
      paramLabel = "COLUMN",
      split = ",",
      description = "Keep this CSV column as text, even if it looks like numbers or dates.")
  List<String> textColumns = new ArrayList<>();

  @Option(
      names = "--decimal-mark",
      paramLabel = "point|comma",
      description = "The decimal mark. Needed when a number such as 1.234 is ambiguous.")
  @Nullable DecimalMark mark;

  @Option(
      names = "--csv-header",
      paramLabel = "find|first|none",
      description =
          "Where the header row is. Default: find, which skips any titles. With none, the columns are column1 and so on.")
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
