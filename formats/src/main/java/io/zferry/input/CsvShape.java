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
 * @param dataAbove the line of a row above the header that may be data, or 0
 * @param firstIsData whether the header that was found looks like data itself
 * @param guessed whether the header was found, and nothing but its place shows that it is one
 */
record CsvShape(
    char delimiter,
    Row first,
    int known,
    int agreeing,
    long dataAbove,
    boolean firstIsData,
    boolean guessed) {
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

    /** A cell without the spaces around it, or nothing where the row is too short. */
    String cell(int column) {
      return column < cells.size() ? cells.get(column).strip() : "";
    }

    long lastLine() {
      return line + String.join("", cells).chars().filter(each -> each == '\n').count();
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
      first.map(row -> of(delimiter, rows, row, names, form)).ifPresent(shapes::add);
    }
    return shapes.stream()
        .max(
            Comparator.comparingInt(CsvShape::known)
                .thenComparing(shape -> shape.first.cells().size() > 1)
                .thenComparingInt(CsvShape::agreeing)
                .thenComparingInt(shape -> shape.first.cells().size()));
  }

  private static CsvShape of(
      char delimiter, List<Row> rows, Row first, Set<String> names, CsvForm form) {
    int known = matches(first, names);
    int agreeing =
        (int) rows.stream().filter(row -> row.cells().size() == first.cells().size()).count();
    if (form.header() != CsvForm.Header.FIND) {
      return new CsvShape(delimiter, first, known, agreeing, 0, false, false);
    }
    CsvHeader header = new CsvHeader(rows, first, known);
    return header.suggestsOneColumn()
        ? of(delimiter, rows, rows.get(0), names, form)
        : new CsvShape(
            delimiter,
            first,
            known,
            agreeing,
            header.dataAbove().map(Row::line).orElse(0L),
            header.looksLikeData(),
            !header.isEvident());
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
