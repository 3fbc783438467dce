package io.zferry.database.insert;

import static io.zferry.error.OptionRef.option;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.zferry.database.sink.Cell;
import io.zferry.database.sink.RowTarget;
import io.zferry.database.sink.TargetColumn;
import io.zferry.error.ZferryException;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The file that zLoad sends: delimited UTF-8 records in FTP's block mode. Each follows a flag byte
 * and a two-byte length, and has no line end.
 */
final class LoadFile implements RowTarget, Closeable {
  private static final int END_OF_RECORD = 0x80;
  private static final int END_OF_FILE = 0x40;

  /** The longest record of a variable-length dataset, without its descriptor words. */
  private static final int LONGEST_RECORD = 32_752;

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("HH.mm.ss", Locale.ROOT);

  private final Path path;
  private final DataOutputStream out;
  private final Hasher digest = Hashing.sha256().newHasher();
  private List<TargetColumn> columns = List.of();
  // Only the next row, or the end, tells which flag a record gets.
  private byte @Nullable [] held;
  private long records;
  private long bytes;
  private String checksum = "";

  LoadFile(Path path) throws IOException {
    this.path = path;
    out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(path), 1 << 16));
  }

  @Override
  public void columns(List<TargetColumn> chosen) {
    // A column that LOAD cannot take is refused before the first row.
    chosen.forEach(LoadStatement::field);
    columns = chosen;
  }

  @Override
  public void row(List<Cell> cells) throws IOException {
    StringJoiner line = new StringJoiner(",");
    cells.forEach(cell -> line.add(external(cell)));
    // A lone NULL would be a record of no bytes. Db2 passes over spaces around a value.
    byte[] record = (line.length() == 0 ? " " : line.toString()).getBytes(UTF_8);
    if (record.length > LONGEST_RECORD) {
      throw ZferryException.data(
          "Row %s of the query has %s bytes, and LOAD accepts at most %s. Use %s.",
          (records + 1), record.length, LONGEST_RECORD, option("method", "insert"));
    }
    release(END_OF_RECORD);
    held = record;
    records++;
  }

  @Override
  public void finish() throws IOException {
    release(END_OF_FILE);
    out.flush();
    checksum = digest.hash().toString();
  }

  private void release(int flag) throws IOException {
    if (held != null) {
      out.writeByte(flag);
      out.writeShort(held.length);
      out.write(held);
      digest.putInt(held.length).putBytes(held);
      bytes += held.length;
    }
  }

  /** Db2's external forms. NULL is no text at all. */
  private static String external(Cell cell) {
    if (cell instanceof Cell.Text text) {
      return '"' + text.text().replace("\"", "\"\"") + '"';
    } else if (cell instanceof Cell.Exact exact) {
      return exact.number().toPlainString();
    } else if (cell instanceof Cell.Floating floating) {
      return Double.toString(floating.number());
    } else if (cell instanceof Cell.Date date) {
      return date.date().toString();
    } else if (cell instanceof Cell.Time time) {
      return TIME.format(time.time());
    } else if (cell instanceof Cell.Timestamp stamp) {
      LocalDateTime time = stamp.clock();
      String fraction =
          BigDecimal.valueOf(time.get(ChronoField.NANO_OF_SECOND), 9)
              .stripTrailingZeros()
              .toPlainString()
              .substring(1);
      return time.toLocalDate() + "-" + TIME.format(time) + fraction;
    }
    return "";
  }

  Path path() {
    return path;
  }

  List<TargetColumn> fields() {
    return columns;
  }

  long records() {
    return records;
  }

  long bytes() {
    return bytes;
  }

  /** The SHA-256 of the records, once they are finished. */
  String checksum() {
    return checksum;
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
