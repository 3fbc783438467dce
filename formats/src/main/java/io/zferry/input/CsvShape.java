package io.zferry.input;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.zferry.convert.Converters;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The delimiter of a CSV file, and its header or else its first row.
 *
 * @param known how many of the expected names that row has
 * @param agreeing how many rows of the sample have as many cells as it has
 * @param dataAbove the line of a row above the header that is too full for a title, or 0
 */
record CsvShape(char delimiter, Row first, int known, int agreeing, long dataAbove) {
  private static final int MOST_TITLE_CELLS = 2;
  private static final int SAMPLE_ROWS = 50;
  private static final Pattern OCCURRENCE = Pattern.compile("(_\\d{1,9}){1,9}$");

  /**
   * A row of the sample.
   *
   * @param quoted whether every cell stands in quotes
   */
  record Row(long line, List<String> cells, boolean quoted) {
    static Row of(CsvCells row) {
      return new Row(
          row.line(),
          row.cells(),
          IntStream.range(0, row.size()).allMatch(i -> row.isQuoted(i) || row.isBlank(i)));
    }

    int filled() {
      return (int) cells.stream().filter(cell -> !cell.isBlank()).count();
    }
  }

  /** The delimiter under which the header has most of the names, and most rows agree with it. */
  static Optional<CsvShape> of(String sample, CsvForm form) throws IOException {
    Set<String> names = form.names().stream().map(Converters::fold).collect(Collectors.toSet());
    List<CsvShape> shapes = new ArrayList<>();
    for (char delimiter : new char[] {',', ';', '\t', '|'}) {
      List<Row> rows = rows(sample, delimiter);
      Optional<Row> first =
          form.header() == CsvForm.Header.FIND ? likeliest(rows, names) : rows.stream().findFirst();
      if (first.isPresent()) {
        int width = first.get().cells().size();
        int agreeing =
            (int) rows.stream().filter(row -> width > 1 && row.cells().size() == width).count();
        shapes.add(
            new CsvShape(
                delimiter,
                first.get(),
                matches(first.get(), names),
                agreeing,
                dataAbove(rows, first.get())));
      }
    }
    return shapes.stream()
        .max(
            Comparator.comparingInt(CsvShape::known)
                .thenComparingInt(CsvShape::agreeing)
                .thenComparingInt(shape -> shape.first.cells().size()));
  }

  private static long dataAbove(List<Row> rows, Row header) {
    return rows.stream()
        .filter(row -> row.line() < header.line() && row.cells().size() == header.cells().size())
        .filter(row -> row.filled() > MOST_TITLE_CELLS || row.filled() >= header.filled())
        .mapToLong(Row::line)
        .findFirst()
        .orElse(0);
  }

  private static Optional<Row> likeliest(List<Row> rows, Set<String> names) {
    Row best = null;
    int most = -1;
    for (Row row : rows) {
      // A row cannot have more names than cells, which spares the rows below a whole header.
      int likeness = row.filled() <= most || names.isEmpty() ? row.filled() : matches(row, names);
      if (likeness > most) {
        best = row;
        most = likeness;
      }
    }
    return Optional.ofNullable(best);
  }

  private static int matches(Row row, Set<String> names) {
    return (int)
        row.cells().stream()
            .map(Converters::fold)
            .filter(
                name ->
                    names.contains(name)
                        || names.contains(OCCURRENCE.matcher(name).replaceFirst("")))
            .count();
  }

  private static List<Row> rows(String sample, char delimiter) throws IOException {
    List<Row> rows = new ArrayList<>();
    try (CsvReader<CsvCells> reader = CsvCells.reader(new StringReader(sample), delimiter)) {
      reader.stream()
          .filter(row -> !row.isBlank() && !(row.line() == 1 && sample.startsWith("sep=")))
          .limit(SAMPLE_ROWS)
          .forEachOrdered(row -> rows.add(Row.of(row)));
    } catch (CsvParseException wrongDelimiter) {
      return rows;
    }
    return rows;
  }
}
