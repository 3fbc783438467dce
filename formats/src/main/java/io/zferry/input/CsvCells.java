package io.zferry.input;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import io.zferry.batch.ColumnBuilder;
import io.zferry.error.ZferryException;
import io.zferry.format.SpreadsheetText;
import io.zferry.layout.Limits;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The row of a CSV file that was read last. */
final class CsvCells extends CsvCallbackHandler<CsvCells> {
  private static final int MOST_CHARACTERS = 64 << 20;

  private char[] text = new char[1 << 10];
  private int[] ends = new int[64];
  private boolean[] quoted = new boolean[64];
  private int size;
  private long line;

  private CsvCells() {}

  static CsvReader<CsvCells> reader(Reader text, char delimiter) {
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .trimWhitespacesAroundQuotes(true)
        .build(new CsvCells(), text);
  }

  long line() {
    return line;
  }

  int size() {
    return size;
  }

  List<String> cells() {
    return IntStream.range(0, size).mapToObj(this::cell).toList();
  }

  String cell(int index) {
    return new String(text, ends[index], ends[index + 1] - ends[index]);
  }

  boolean isQuoted(int index) {
    return quoted[index];
  }

  boolean isBlank(int index) {
    return firstMark(ends[index], ends[index + 1]) == ends[index + 1];
  }

  boolean isBlank() {
    return firstMark(0, ends[size]) == ends[size];
  }

  private int firstMark(int from, int end) {
    int at = from;
    while (at < end && Character.isWhitespace(text[at])) {
      at++;
    }
    return at;
  }

  boolean isSameAs(List<String> cells) {
    boolean same = cells.size() == size;
    for (int i = 0; same && i < size; i++) {
      same = cells.get(i).length() == ends[i + 1] - ends[i] && cells.get(i).equals(cell(i));
    }
    return same;
  }

  /** Adds a cell to a column. One that is empty and has no quotes is NULL. */
  void addTo(ColumnBuilder column, int index, boolean stripped) {
    int end = ends[index + 1];
    int start = stripped ? firstMark(ends[index], end) : ends[index];
    if (end == ends[index] && !quoted[index]) {
      column.addNull();
    } else if (start < end && text[start] == '\'') {
      column.addText(SpreadsheetText.unguarded(new String(text, start, end - start)));
    } else if (!column.addText(text, start, end - start)) {
      throw new IllegalStateException("a strict decoder gave half of a surrogate pair");
    }
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return size;
  }

  @Override
  protected void beginRecord(long startingLineNumber) {
    line = startingLineNumber;
    size = 0;
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean inQuotes) {
    int used = ends[size];
    if (size == Limits.COLUMNS || used + length > MOST_CHARACTERS) {
      throw ZferryException.data(
          "the row has more than "
              + Limits.COLUMNS
              + " cells or "
              + MOST_CHARACTERS
              + " characters");
    }
    if (size + 1 == ends.length) {
      ends = Arrays.copyOf(ends, 2 * ends.length);
      quoted = Arrays.copyOf(quoted, ends.length);
    }
    if (used + length > text.length) {
      text = Arrays.copyOf(text, 2 * (used + length));
    }
    System.arraycopy(buffer, offset, text, used, length);
    quoted[size] = inQuotes;
    ends[++size] = used + length;
  }

  @Override
  protected void setComment(char[] buffer, int offset, int length) {}

  @Override
  protected void setEmpty() {}

  @Override
  protected CsvCells buildRecord() {
    return this;
  }
}
