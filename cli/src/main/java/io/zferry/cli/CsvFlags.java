package io.zferry.cli;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ControlCharacters;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.input.CsvForm;
import io.zferry.input.CsvRows;
import io.zferry.layout.CodePage;
import io.zferry.options.DecimalMark;
import io.zferry.schema.ColumnSpec;
import io.zferry.warehouse.CsvTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** CSV files that a query reads as tables. */
final class CsvFlags {
  private static final Pattern ALL_COLUMNS =
      Pattern.compile("(?i)\\*(?!\\s*\\))|^\\s*from\\s+\\w+\\W*$");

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

  /**
   * In a file of only text, a header looks like any other row. A query that uses one of its names
   * confirms it. One that selects all columns shows the names, so the user is told. Any other would
   * lose a row with no trace, and is refused.
   */
  void checkHeaders(String sql, Consumer<String> notices) throws IOException {
    for (CsvTable table : tables()) {
      try (CsvRows rows = table.open()) {
        OptionalLong line = rows.guessedHeaderLine();
        List<String> names = rows.schema().columns().stream().map(ColumnSpec::name).toList();
        if (line.isEmpty() || names.stream().anyMatch(name -> mentions(sql, name))) {
          continue;
        }
        if (!ALL_COLUMNS.matcher(sql).find()) {
          throw ZferryException.setup(
              "%s, line %d: this row may be the header or data, and the query uses none of its names. Set %s if it is the header, or %s if there is none.",
              table.path(),
              line.getAsLong(),
              option("csv-header", "first"),
              option("csv-header", "none"));
        }
        notices.accept(
            ControlCharacters.of(
                Message.of(
                        "%s, line %d: this row is taken as the header: %s. If it is data, set %s.",
                        table.path(),
                        line.getAsLong(),
                        String.join(", ", names),
                        option("csv-header", "none"))
                    .text()));
      }
    }
  }

  /** Whether the name stands in the SQL as a whole word, outside any literal. */
  private static boolean mentions(String sql, String name) {
    return Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)")
        .matcher(sql.replaceAll("'[^']*'", "''"))
        .find();
  }
}
