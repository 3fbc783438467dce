package io.zferry.format;

import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FormatValuesTest {
  private final Random random = new Random(1);
  private FormatTester tester;

  @BeforeEach
  void useFolder(@TempDir Path folder) {
    tester = new FormatTester(folder);
  }

  @Test
  void integersKeepEveryBit() throws IOException {
    tester.check(ColumnType.INTEGER, List.of(Long.MIN_VALUE, -1L, 0L, 1L, Long.MAX_VALUE));
  }

  @ParameterizedTest
  @EnumSource(names = {"ORC", "PARQUET"})
  void integersOfEveryWidthAndRunShapeReadBack(FileFormat format) throws IOException {
    List<Long> values = new ArrayList<>();
    for (int bits = 0; bits < 64; bits++) {
      long total = -5;
      for (int i = 0; i < 3000; i++) {
        long drawn = random.nextLong() >> 63 - bits;
        total += i < 1000 ? Math.abs(drawn >> 10) : bits;
        values.add(i < 2000 ? total : drawn);
      }
    }
    TableSchema schema = FormatTester.table(ColumnType.INTEGER);
    List<?> rows = FormatTester.rowsOf(values);
    tester.assertReadsBack(format, schema, rows, tester.write(format, schema, rows));
  }

  @ParameterizedTest
  @CsvSource({"1,0", "9,9", "10,2", "18,0", "18,18", "19,2", "31,11", "38,0", "38,38"})
  void decimalsKeepEveryDigit(int precision, int scale) throws IOException {
    BigInteger largest = BigInteger.TEN.pow(precision).subtract(BigInteger.ONE);
    List<BigDecimal> values = new ArrayList<>();
    for (int bits = 0; bits <= largest.bitLength(); bits++) {
      BigInteger power = BigInteger.ONE.shiftLeft(bits);
      for (BigInteger value :
          List.of(power, power.subtract(BigInteger.ONE), new BigInteger(bits, random))) {
        values.add(new BigDecimal(value.min(largest), scale));
        values.add(new BigDecimal(value.min(largest).negate(), scale));
      }
    }
    tester.check(ColumnType.decimal(precision, scale), values);
  }

  @Test
  void booleansReadBack() throws IOException {
    tester.check(
        ColumnType.BOOLEAN, random.ints(1003, 0, 3).mapToObj(drawn -> drawn == 0).toList());
  }

  @Test
  void doublesKeepEveryBit() throws IOException {
    tester.check(
        ColumnType.DOUBLE,
        List.of(
            0.0,
            0.1,
            -1.5e75,
            Double.MIN_VALUE,
            Double.MAX_VALUE,
            Double.NaN,
            Double.NEGATIVE_INFINITY));
  }

  @Test
  void textKeepsQuotesLineEndsAndEveryScript() throws IOException {
    tester.check(
        ColumnType.TEXT,
        List.of(
            "",
            " ",
            "a",
            "a\0",
            "1234567",
            "12345678",
            "123456789",
            "123456789012345",
            "123456789012346",
            "1234567890123456",
            "1234567890123457",
            "null",
            "a,\"b\"\\",
            "line\r\nend\n",
            "#note",
            "Ærø\u0085",
            "東京𠮷",
            "x".repeat(17),
            "y".repeat(300)));
  }

  @Test
  void textThatNeverRepeatsReadsBack() throws IOException {
    tester.check(
        ColumnType.TEXT,
        random
            .longs(5000)
            .mapToObj(n -> Long.toHexString(n).repeat((int) (n & 3)))
            .map(s -> s + random.nextInt(999))
            .toList());
  }

  @Test
  void bytesAreKeptWhole() throws IOException {
    tester.check(
        ColumnType.BYTES,
        Stream.of("", "00", "ff00404040", "5c7800", "c1".repeat(40))
            .map(hex -> ByteBuffer.wrap(HexFormat.of().parseHex(hex)))
            .toList());
  }

  @Test
  void longValuesWithTheSameDictionaryHashStayApart() throws IOException {
    List<ByteBuffer> values = new ArrayList<>();
    for (long last = 0; last < 5; last++) {
      long first = Long.rotateLeft((last + 16) * 0x9E3779B97F4A7C15L, 29);
      values.add(
          ByteBuffer.allocate(16)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putLong(first)
              .putLong(last)
              .flip());
    }
    tester.check(ColumnType.BYTES, values);
  }

  @Test
  void datesAreProlepticGregorian() throws IOException {
    tester.check(
        ColumnType.DATE,
        List.of(
            LocalDate.ofEpochDay(-719_162),
            LocalDate.of(1582, 10, 10),
            LocalDate.of(1969, 12, 31),
            LocalDate.EPOCH,
            LocalDate.ofEpochDay(2_932_896)));
  }

  @Test
  void timestampsKeepTheirFractionsOnBothSidesOf1970() throws IOException {
    List<LocalDateTime> values = new ArrayList<>();
    for (String second :
        List.of(
            "0001-01-01T00:00:00",
            "1900-01-01T12:00:00",
            "1969-12-31T23:59:58",
            "1969-12-31T23:59:59",
            "1970-01-01T00:00:00",
            "2024-03-10T02:30:00",
            "9999-12-31T23:59:59")) {
      for (long micros : new long[] {0, 1, 999, 1000, 1001, 500_000, 999_999}) {
        values.add(LocalDateTime.parse(second).plusNanos(micros * 1000));
      }
    }
    tester.check(ColumnType.TIMESTAMP, values);
    tester.check(
        ColumnType.TIMESTAMP,
        values.stream().filter(time -> Pyarrow.canRead(FileFormat.ORC, List.of(time))).toList());
  }
}
