package io.zferry.input;

import io.zferry.input.CsvShape.Row;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Judges a row that may be a file's header. It and the rows above it are no data, so each must be
 * shown not to be.
 */
final class CsvHeader {
  /** A number, an amount, a date or a time. */
  private static final Pattern VALUE =
      Pattern.compile("[-+(\\p{Sc} ]*\\d[-+\\d.,:/'%)TEZe\\p{Sc}\\h]*");

  private final Row header;
  private final List<Row> above;
  private final List<Row> below;
  private final int known;

  /**
   * Makes the judge.
   *
   * @param rows the file's first rows that are not blank
   * @param known how many of the expected names the header has
   */
  CsvHeader(List<Row> rows, Row header, int known) {
    this.header = header;
    this.known = known;
    above = rows.stream().filter(row -> row.line() < header.line()).toList();
    below =
        rows.stream()
            .filter(row -> row.line() > header.line() && !row.cells().equals(header.cells()))
            .toList();
  }

  /** Whether the header is as much like the rows below it as they are like each other. */
  boolean looksLikeData() {
    return 2 * known <= header.filled() && columnsOf(header).anyMatch(this::isLikeItsColumn);
  }

  private boolean isLikeItsColumn(int column) {
    String cell = header.cell(column);
    List<String> cells = cellsOf(column);
    if (isValue(cell)) {
      return cells.isEmpty() || cells.stream().anyMatch(CsvHeader::isValue);
    }
    // A code such as A-104, or an address.
    boolean patterned = cell.chars().anyMatch(each -> each == '@' || Character.isDigit(each));
    return cells.contains(cell)
        || patterned
            && !cells.isEmpty()
            && cells.stream().allMatch(other -> pattern(other).equals(pattern(cell)));
  }

  private static String pattern(String cell) {
    return cell.replaceAll("\\p{L}+", "A").replaceAll("\\d+", "9");
  }

  /** The first row above the header that may be data, or the real header. */
  Optional<Row> dataAbove() {
    return above.stream().filter(row -> !isTitle(row)).findFirst();
  }

  /** Whether the rows may as well be one column, with the delimiter inside some of its values. */
  boolean suggestsOneColumn() {
    return !above.isEmpty()
        && !isEvident()
        && !isSetOff()
        && above.stream().allMatch(row -> row.cells().size() == 1)
        && (looksLikeData()
            || below.isEmpty()
            || below.stream().anyMatch(row -> row.cells().size() == 1));
  }

  private boolean isTitle(Row row) {
    int first = columnsOf(row).findFirst().orElseThrow();
    if (row.cell(first).endsWith(":") || row.cell(first).startsWith("#")) {
      return isEvident() || isSetOff();
    }
    boolean padded = row.cells().size() >= header.cells().size();
    boolean fits =
        padded
            && columnsOf(row)
                .noneMatch(column -> holdsValues(column) && !isValue(row.cell(column)));
    if (row.filled() > 1) {
      // Several such rows are a table of their own.
      return isEvident()
          && !fits
          && !isValue(row.cell(first))
          && above.stream().filter(other -> other.filled() > 1).count() == 1;
    }
    if (fits
        && (isValue(row.cell(first))
            || header.filled() == 1
            || below.stream()
                .anyMatch(other -> other.filled() == 1 && !other.cell(first).isEmpty()))) {
      return false;
    }
    return isEvident() || isSetOff() || padded && above.size() == 1 && !below.isEmpty();
  }

  /** Whether it has expected names, or a word at the top of a column of numbers or dates. */
  boolean isEvident() {
    return !looksLikeData() && (known > 0 || columnsOf(header).anyMatch(this::holdsValues));
  }

  /** Whether an empty row comes between the titles and the header. */
  private boolean isSetOff() {
    return header.line() > above.get(above.size() - 1).lastLine() + 1 && !below.isEmpty();
  }

  private boolean holdsValues(int column) {
    List<String> cells = cellsOf(column);
    return !cells.isEmpty() && cells.stream().allMatch(CsvHeader::isValue);
  }

  private List<String> cellsOf(int column) {
    return below.stream().map(row -> row.cell(column)).filter(cell -> !cell.isEmpty()).toList();
  }

  private static IntStream columnsOf(Row row) {
    return IntStream.range(0, row.cells().size()).filter(column -> !row.cell(column).isEmpty());
  }

  private static boolean isValue(String cell) {
    return VALUE.matcher(cell).matches();
  }
}
