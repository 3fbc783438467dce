package io.zferry.format.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/**
 * The CRC32C values in the footer of a file that zferry wrote. Other readers pass over them. ORC
 * has no checksums of its own, and Parquet has none for its page headers and its footer.
 */
public final class FileChecksums {
  /**
   * The footer's key. Its value has eight hexadecimal digits for each stripe or row group, and then
   * eight for the schema and the row counts.
   */
  public static final String KEY = "zferry.crc32c";

  public static final int DIGITS = 8;

  private final TableSchema schema;
  private final CRC32C crc = new CRC32C();
  private final StringBuilder stripes = new StringBuilder();
  private final List<Long> rows = new ArrayList<>();

  public FileChecksums(TableSchema schema) {
    this.schema = schema;
  }

  /** The stream to which the file must be written. It is buffered. */
  public OutputStream watching(OutputStream out) {
    return new CheckedOutputStream(new BufferedOutputStream(out, 1 << 16), crc);
  }

  public void beginStripe() {
    crc.reset();
  }

  public void endStripe(long stripeRows) {
    stripes.append(digits(crc));
    rows.add(stripeRows);
  }

  public String value() {
    return stripes + ofFooter(schema, rows);
  }

  /** The last digits of the value, given the rows of each stripe or row group. */
  public static String ofFooter(TableSchema schema, List<Long> rows) {
    CRC32C crc = new CRC32C();
    crc.update((describe(schema.columns()) + rows).getBytes(UTF_8));
    return digits(crc);
  }

  public static String digits(CRC32C crc) {
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }

  /** This is a part of the stored format, so it depends on no library's or class's way to print. */
  private static String describe(List<ColumnSpec> columns) {
    return columns.stream()
        .map(column -> column.name() + ":" + describe(column.type()))
        .collect(Collectors.joining(",", "(", ")"));
  }

  private static String describe(ColumnType type) {
    return switch (type.kind()) {
      case INTEGER, DECIMAL, WIDE_DECIMAL -> "n" + type.scale();
      case BOOLEAN -> "?";
      case DOUBLE -> "f";
      case TEXT -> "s";
      case BYTES -> "b";
      case DATE -> "d";
      case TIMESTAMP -> "t";
      case STRUCT -> describe(type.fields());
      case LIST -> "*" + describe(type.fields());
    };
  }
}
