package io.zferry.zos.doctor;

import com.google.common.base.Strings;
import com.google.common.primitives.Bytes;
import io.zferry.copybook.Copybook;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.HostDataset;
import io.zferry.zos.host.Records;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A small dataset whose values a careless conversion would change. */
final class Sample {
  static final int LRECL = 33;
  static final Copybook COPYBOOK =
      Copybook.of(
          "SAMPLE",
          """
                 01  SAMPLE.
                     05  ROW-ID   PIC S9(9) COMP.
                     05  HOLDER   PIC X(14).
                     05  AMOUNT   PIC S9(17)V99 COMP-3.
                     05  BALANCE  PIC S9(3)V99.
          """);
  static final ReadOptions OPTIONS = ReadOptions.DEFAULTS.with(ReadOption.ENCODING, "037");
  static final List<Row> ROWS =
      List.of(
          new Row(1, "O'Hara, \"Jo\"", "99999999999999999.99", "999.99"),
          new Row(2, "[\u00C6r\u00F8] \u00A2\u00AC|!^", "-0.01", "-999.99"),
          new Row(3, "  back\\slash", "-12345678901234567.89", "0.00"),
          new Row(999_999_999, "NULL", "0.10", "-0.01"));

  record Row(int id, String holder, BigDecimal amount, BigDecimal balance) {
    Row(int id, String holder, String amount, String balance) {
      this(id, holder, new BigDecimal(amount), new BigDecimal(balance));
    }

    private byte[] record() {
      Charset page = CodePage.IBM037.charset();
      String zoned = digits(balance, 5).replaceAll("\\d", "F$0");
      String numbers =
          digits(amount, 19)
              + sign(amount)
              + zoned.substring(0, 8)
              + sign(balance)
              + zoned.charAt(9);
      return ByteBuffer.allocate(LRECL)
          .putInt(id)
          .put(Strings.padEnd(holder, 14, ' ').getBytes(page))
          .put(HexFormat.of().parseHex(numbers))
          .array();
    }
  }

  private Sample() {}

  /** The records, back to back. */
  static byte[] bytes() {
    return Bytes.concat(ROWS.stream().map(Row::record).toArray(byte[][]::new));
  }

  static HostDataset open() {
    Iterator<Row> rows = ROWS.iterator();
    return new HostDataset(
        new Dd("SAMPLE", "ZFERRY.SAMPLE"),
        "FB",
        LRECL,
        new Records() {
          @Override
          public int read(byte[] record) {
            return rows.hasNext()
                ? ByteBuffer.wrap(record).put(rows.next().record()).position()
                : -1;
          }

          @Override
          public void close() {}
        });
  }

  /** The exact total of each decimal column, by its name. */
  static Map<String, BigDecimal> totals() {
    return Map.of("AMOUNT", total(Row::amount), "BALANCE", total(Row::balance));
  }

  private static BigDecimal total(Function<Row, BigDecimal> column) {
    return ROWS.stream().map(column).reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static String digits(BigDecimal value, int count) {
    return Strings.padStart(value.unscaledValue().abs().toString(), count, '0');
  }

  private static String sign(BigDecimal value) {
    return value.signum() < 0 ? "D" : "C";
  }
}
