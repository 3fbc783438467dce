package io.zferry.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.Words;
import io.zferry.codec.Transcoder;
import io.zferry.decode.Reject;
import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.layout.CodePage;
import io.zferry.layout.DelimitedFormat;
import io.zferry.layout.Field;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns delimited records into records of their layout, so that the one decoder reads them. It
 * keeps a batch's records as they were, for its rejects. For one thread.
 */
public final class DelimitedRecords {
  private static final int MOST_QUOTED = 60;

  private final DelimitedFormat format;
  private final CodePage page;
  private final boolean padded;
  private final Transcoder transcoder;
  private final DelimitedCells cells;
  private final CellWriter[] writers;
  private final byte[] record;
  private long[] numbers = new long[16];
  private int[] ends = new int[16];
  private int count;
  private byte[] kept = new byte[0];
  private byte[] text = new byte[0];
  private int length;

  /** {@code padded} says whether blanks fill each record up to a fixed length. */
  public DelimitedRecords(DelimitedFormat format, CodePage page, boolean padded) {
    this.format = format;
    this.page = page;
    this.padded = padded;
    transcoder = Transcoder.of(new Storage.Text(page));
    cells = new DelimitedCells(format);
    writers =
        format.columns().stream()
            .map(column -> new CellWriter(column, format.decimalComma()))
            .toArray(CellWriter[]::new);
    record = new byte[format.columns().get(writers.length - 1).field().end() + Words.SLACK];
  }

  /** Makes {@link #record}. Returns null, or else the reject. */
  public @Nullable Reject convert(byte[] data, int start, int bytes, long number, long offset) {
    keep(data, start, bytes, number);
    if (!begin(data, start, bytes)) {
      return Reject.whole(
          number,
          offset,
          Reason.of(
              "it is not text in the code page %s. Set the right one with %s.",
              Message.plain(page.name()), ReadOption.ENCODING));
    }
    length = 0;
    int values = 0;
    Reject unfit = null;
    for (; cells.hasNext(); values++) {
      if (!cells.next()) {
        return Reject.whole(
            number,
            offset,
            Reason.of(
                "the quotes of value %s are not closed, or text follows them. A quote inside text must be doubled.",
                values + 1));
      }
      if (unfit == null && values < writers.length && !write(writers[values])) {
        Field field = format.columns().get(values).field();
        String value =
            new String(text, cells.start, Math.min(MOST_QUOTED, cells.end - cells.start), UTF_8);
        unfit =
            new Reject(
                number,
                offset,
                field.name().path(),
                field.picture(),
                0,
                0,
                Reason.ofValue("\"" + value + "\"", writers[values].problem()),
                "");
      }
    }
    return values == writers.length
        ? unfit
        : Reject.whole(
            number,
            offset,
            Reason.of(
                "the number of its values is %s, and that of its table's columns is %s. Check %s and the DDL.",
                values, Message.of("%d", writers.length), ReadOption.COLUMN_DELIMITER));
  }

  private boolean begin(byte[] data, int start, int bytes) {
    if (text.length < bytes * Transcoder.GROWTH + Words.SLACK) {
      text = new byte[2 * bytes * Transcoder.GROWTH + Words.SLACK];
    }
    int end = bytes == 0 ? 0 : transcoder.toUtf8(data, start, bytes, text, 0);
    while (padded && end > 0 && (text[end - 1] == ' ' || text[end - 1] == 0)) {
      end--;
    }
    cells.begin(text, end);
    return end >= 0;
  }

  /** Only quotes tell empty text from NULL. */
  private boolean write(CellWriter writer) {
    boolean isAbsent = cells.start == cells.end && !cells.quoted;
    if (!writer.keepsBlanks()) {
      cells.trim();
    }
    boolean isNull = isAbsent || cells.start == cells.end && !writer.isText();
    record[length++] = isNull ? DelimitedFormat.NULL : 0;
    length =
        isNull
            ? writer.writeNull(record, length)
            : writer.write(text, cells.start, cells.end, record, length);
    return length != CellWriter.UNFIT;
  }

  /** A record's values as text with no blanks around it, or none if it cannot be read. */
  public List<String> values(byte[] data) {
    List<String> values = new ArrayList<>();
    boolean readable = begin(Arrays.copyOf(data, data.length + Words.SLACK), 0, data.length);
    while (readable && cells.hasNext() && cells.next()) {
      values.add(new String(text, cells.start, cells.end - cells.start, UTF_8).strip());
    }
    return values;
  }

  public byte[] record() {
    return record;
  }

  public int length() {
    return length;
  }

  private void keep(byte[] data, int start, int bytes, long number) {
    if (count == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * count);
      ends = Arrays.copyOf(ends, 2 * count);
    }
    int at = count == 0 ? 0 : ends[count - 1];
    if (at + bytes + Words.SLACK > kept.length) {
      kept = Arrays.copyOf(kept, 2 * (at + bytes) + Words.SLACK);
    }
    System.arraycopy(data, start, kept, at, bytes);
    numbers[count] = number;
    ends[count++] = at + bytes;
  }

  /** A reject of this batch, with its record as the file has it. */
  public Reject original(Reject reject) {
    int index = Arrays.binarySearch(numbers, 0, count, reject.record());
    int start = index == 0 ? 0 : ends[index - 1];
    int bytes = ends[index] - start;
    int column = format.indexOf(reject.field());
    int from = column < 0 ? 0 : offsetOf(column, start, bytes);
    int to =
        column < 0
            ? 0
            : offsetOf(column + 1, start, bytes)
                - (cells.hasNext() ? format.separator().getBytes(page.charset()).length : 0);
    return new Reject(
        reject.record(),
        reject.offset(),
        reject.field(),
        reject.picture(),
        from,
        Math.max(0, to - from),
        reject.reason(),
        HexFormat.of().withUpperCase().formatHex(kept, start, start + bytes));
  }

  /** Where a value starts in a kept record. */
  private int offsetOf(int column, int start, int bytes) {
    begin(kept, start, bytes);
    byte[] whole = Arrays.copyOf(text, bytes * Transcoder.GROWTH);
    for (int i = 0; i < column; i++) {
      cells.next();
    }
    return Math.min(
        bytes, new String(whole, 0, cells.position(), UTF_8).getBytes(page.charset()).length);
  }

  /** Forgets the batch's records. */
  public void clear() {
    count = 0;
  }
}
