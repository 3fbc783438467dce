package io.zferry.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.LongColumn;
import io.zferry.codec.Codecs;
import io.zferry.codec.NumberCodec;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnType;
import io.zferry.stats.Bounds;
import io.zferry.stats.ColumnTotals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The value of one field. The first vectors are those of IBM's Programming Guide. */
class FieldValuesTest {
  private static Reader field(String declaration, String... options) {
    return Reader.of("01 R. 05 F " + declaration + ".", "framing=fixed").with(options);
  }

  private static String[] options(String options) {
    return options == null ? new String[0] : options.split(" ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      PIC S9999 | F1F2F3C4 | 1234 |
      PIC S9999 | F1F2F3D4 | -1234 |
      PIC 9999 | F1F2F3F4 | 1234 |
      PIC S9999 SIGN LEADING | D1F2F3F4 | -1234 |
      PIC S9999 SIGN LEADING SEPARATE | 4EF1F2F3F4 | 1234 |
      PIC S9999 SIGN TRAILING SEPARATE | F1F2F3F460 | -1234 |
      PIC 9999 NATIONAL | 0031003200330034 | 1234 |
      PIC S9999 NATIONAL SIGN LEADING SEPARATE | 002D0031003200330034 | -1234 |
      PIC S9999 COMP | FB2E | -1234 |
      PIC S9999 COMP-5 | CFC7 | -12345 |
      PIC 9999 COMP-5 | EA60 | 60000 |
      PIC S9999 COMP-3 | 01234D | -1234 |
      PIC 9999 COMP-3 | 01234F | 1234 |
      COMP-1 | C34D2000 | -1234.0 |
      COMP-2 | 434D200000000000 | 1234.0 |
      PIC +9(2).9(2)E+99 | 4EF1F24BF3F4C54EF0F2 | 1234.0 |
      COMP-1 | 80000000 | 0.0 |
      COMP-1 | 40900000 | 4.5 | floats=ieee
      PIC S9(3) COMP-3 | 000D | 0 |
      PIC 9(3) COMP-3 | 123C | 123 |
      PIC S9(31) COMP-3 | 9999999999999999999999999999999D | -9999999999999999999999999999999 |
      PIC SVPP9(5) COMP-3 | 06547C | 0.0006547 |
      PIC S999PPP | F1F2C3 | 123000 |
      PIC S9(16)P(5) COMP-3 | 01234567890123456D | -123456789012345600000 |
      PIC S9(18) COMP | 8000000000000000 | -9223372036854775808 |
      PIC S9(16)V99 COMP-5 | 8000000000000000 | -92233720368547758.08 |
      PIC 9(18) COMP-5 | FFFFFFFFFFFFFFFF | 18446744073709551615 |
      PIC S9(9) COMP | 40404040 | 1077952576 | blank-binary=value
      PIC S9(3) | 4040D5 | -5 |
      PIC S9(3) | 404040 | null |
      PIC S9(3) COMP-3 | FFFF | null |
      PIC S9(19) COMP-3 | 00000000000000000000 | null |
      PIC 9(3) BLANK WHEN ZERO | 404040 | 0 |
      PIC S9(3) | 313272 | -122 | encoding=ascii
      PIC S9(3) | 31327D | -120 | encoding=ascii
      PIC S9(3) COMP-3 | 2020 | null | encoding=ascii
      PIC $$,$$9.99- | 40405BF1F2F34BF4F560 | -123.45 |
      PIC **,**9.99DB | 5C5C5C5C5CF74BF0F0C4C2 | -7.00 |
      PIC ***.** | 5C5C5C4B5C5C | 0.00 |
      PIC Z.ZZ9,99 | F14BF2F3F46BF5F6 | 1234.56 | decimal-comma
      PIC 99/99/99 | F1F261F3F161F9F9 | 123199 |
      PIC X(12) | C1C2C3C4C5C6C7C851400040 | 'ABCDEFGHé' |
      PIC X(2) | 0040 | '' |
      PIC X(2) | 0000 | null |
      PIC X(3) | 9F1525 | '€\\u0085\\n' | encoding=1140
      PIC X(8) | 0E456240400F4040 | '日' | encoding=930
      PIC X(5) | 0E45624566 | '日本' | encoding=930
      PIC G(3) DISPLAY-1 | 456245664040 | '日本' | encoding=930
      PIC N(3) | 004120000020 | 'A\u2000' |
      PIC U BYTE-LENGTH 4 | C3A92020 | 'é' |
      PIC X(2) | 4A40 | 'Ä' | field-encoding=F=273
      PIC X(3) | 004000 | 'AEAA' | bytes=F
      PIC 9(8) COMP-3 | 020240229F | '2024-02-29' | date=F=yyyyMMdd
      PIC 9(8) | F0F0F0F0F0F0F0F0 | null | date=F=yyyyMMdd
      PIC 9(7) COMP-3 | 2024366F | '2024-12-31' | date=F=yyyyDDD
      PIC 9(7) COMP-3 | 0991231F | '1999-12-31' | date=F=CYYMMDD
      PIC 9(6) | F4F9F0F1F0F2 | '2049-01-02' | date=F=yyMMdd first-year=1950
      PIC X(10) | F0F0F0F160F0F160F0F1 | '0001-01-01' | date=F=db2
      PIC X(9) | F0F5D48199F2F0F2F1 | '2021-03-05' | date=F=ddMMMyyyy
      """)
  void decodes(String declaration, String hex, String value, String options) {
    assertThat(field(declaration, options(options)).rows(hex))
        .containsExactly("{'F':" + value + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      PIC S9(5) COMP-3 | 12B45C | is not packed decimal |
      PIC S9(5) COMP-3 | 123456 | is not packed decimal |
      PIC S9(5) COMP-3 | F1F2F3 | read as the text "123" |
      PIC S9(4) COMP-3 | 91234C | one digit more |
      PIC S9(18) COMP-3 | 1000000000000000000C | one digit more |
      PIC 9(3) COMP-3 | 000D | unsigned |
      PIC 9(3) | F1F2D3 | unsigned |
      PIC S9(3) | F140C3 | is not zoned decimal |
      PIC S9(3) | F1F240 | is not zoned decimal |
      PIC S9(3) | C1F2C3 | is not zoned decimal |
      PIC S9(3) | F1FAC3 | is not zoned decimal |
      PIC S9(2) LEADING SEPARATE | 40F1F2 | is not zoned decimal |
      PIC 9(18) COMP | 8000000000000000 | too large |
      PIC S9(16)V99 COMP | 0DE0B6B3A7640000 | too large |
      PIC ZZ9.99 | F1F2F36BF4F5 | edited picture |
      PIC ZZ9 | 4060F1 | edited picture |
      PIC --9 | F1F2F3 | edited picture |
      COMP-1 | 7FC00000 | finite | floats=ieee
      PIC X(2) | 41E9 | code page | encoding=ascii
      PIC X(4) | 0E456245 | code page | encoding=930
      PIC N(1) | D800 | code page |
      PIC 9(8) | F2F0F2F3F0F2F2F9 | is not a date | date=F=yyyyMMdd
      PIC 9(7) COMP-3 | 2023366F | is not a date | date=F=yyyyDDD
      """)
  void rejects(String declaration, String hex, String reason, String options) {
    assertThatThrownBy(() -> field(declaration, options(options)).rows(hex))
        .hasMessageContainingAll(
            "test.dat, record 1 (byte 0): R.F, ", "at offset 0: X'" + hex + "'", reason);
  }

  @Test
  void readsDb2TimestampsToTheMicrosecond() {
    Reader reader = field("PIC X(26)", "timestamp=F=db2");
    assertThat(reader.rows(Reader.ebcdic("1969-12-31-23.59.59.0000012024-02-28-24.00.00.000000")))
        .satisfiesExactly(
            row -> assertThat(row).contains("1969-12-31", "23:59:59.000001"),
            row -> assertThat(row).contains("2024-02-29", "00:00"));
  }

  @Test
  void readsEveryLengthOfPackedAndZoned() {
    Random random = new Random(1);
    for (int digits = 1; digits <= 31; digits++) {
      StringBuilder hex = new StringBuilder();
      List<String> expected = new ArrayList<>();
      BigInteger total = BigInteger.ZERO;
      for (int row = 0; row < 100; row++) {
        String number =
            random.ints(digits, 0, 10).mapToObj(String::valueOf).collect(Collectors.joining());
        char sign = "ABCDEF".charAt(random.nextInt(6));
        BigInteger value = new BigInteger((sign == 'B' || sign == 'D' ? "-" : "") + number);
        hex.append(digits % 2 == 0 ? "0" : "").append(number).append(sign);
        hex.append(number.substring(0, digits - 1).replaceAll("(.)", "F$1"))
            .append(sign)
            .append(number.charAt(digits - 1));
        expected.add("{'P':" + value + ",'Z':" + value + "}");
        total = total.add(value);
      }
      Reader.Result read =
          Reader.of(
                  "01 R. 05 P PIC S9(%d) COMP-3. 05 Z PIC S9(%1$d).".formatted(digits),
                  "framing=fixed")
              .read(hex.toString());
      assertThat(read.rows()).isEqualTo(expected);
      assertThat(read.proved().counts().tables().get(0).columns())
          .extracting(ColumnTotals::total)
          .containsOnly(new BigDecimal(total));
    }
  }

  /** The word-at-a-time loop and the general reader must agree on every byte in every place. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "S9(7) COMP-3|1234567C",
        "9(6) COMP-3|0123456F",
        "S9(3)|F1F2C3",
        "9(11)|F1F2F3F4F5F6F7F8F9F0F1"
      })
  void fastAndGeneralPathsAgree(String sample) {
    Field field =
        (Field)
            ReadPlan.of(field("PIC " + sample.split("\\|")[0]).copybook(), ReadOptions.DEFAULTS)
                .layout()
                .tables()
                .get(0)
                .walk()
                .filter(Field.class::isInstance)
                .findFirst()
                .orElseThrow();
    NumberCodec codec = Codecs.number(field);
    for (int change = 0; change < field.length() * 256; change++) {
      byte[] data = Arrays.copyOf(Reader.bytes(sample.split("\\|")[1]), 64);
      data[change / 256] = (byte) change;
      BitSet bad = new BitSet();
      long fast = ((LongColumn) codec.decode(data, new int[1], 0, 1, bad)).values()[0];
      boolean valid = codec.read(data, 0).hasValue();
      assertThat(bad.isEmpty()).isEqualTo(valid);
      assertThat(fast).isEqualTo(valid ? codec.number().low() : 0);
    }
  }

  @Test
  void readsEveryEbcdicPageAsTheJdkDoes() {
    List<CodePage> pages =
        Charset.availableCharsets().keySet().stream()
            .map(CodePage::new)
            .filter(CodePage::isEbcdic)
            .toList();
    assertThat(pages).hasSizeGreaterThan(40);
    for (CodePage page : pages) {
      byte[] data = new byte[0xFF - 0x41];
      int length = 0;
      for (int value = 0x41; value < 0xFF; value++) {
        if (!new String(new byte[] {(byte) value}, page.charset()).equals("\uFFFD")) {
          data[length++] = (byte) value;
        }
      }
      Field field =
          new Field(
              new Name("F", "F", "F"),
              0,
              length,
              new Storage.Text(page),
              ColumnType.TEXT,
              "X",
              null);
      BytesColumn text =
          (BytesColumn)
              Codecs.of(field).decode(Arrays.copyOf(data, 256), new int[1], 0, 1, new BitSet());
      assertThat(text.text(0))
          .as(page.name())
          .isEqualTo(new String(data, 0, length, page.charset()));
    }
  }

  @Test
  void sumsFloatsExactly() {
    double[] values = {1e300, 0.1, -1e300, Double.MIN_VALUE, -3.75, 1e-300};
    ByteBuffer data = ByteBuffer.allocate(8 * values.length);
    Arrays.stream(values).forEach(data::putDouble);
    assertThat(
            field("COMP-2", "floats=ieee")
                .read(data.array())
                .proved()
                .counts()
                .tables()
                .get(0)
                .columns()
                .get(0)
                .total())
        .isEqualByComparingTo(
            Arrays.stream(values)
                .mapToObj(BigDecimal::new)
                .reduce(BigDecimal.ZERO, BigDecimal::add));
  }

  @Test
  void countsNullsLeadingSpacesAndRangesOfTheRowsWritten() {
    Reader reader = Reader.of("01 R. 05 A PIC 99. 05 B PIC 9.", "framing=fixed", "max-rejects=1");
    assertThat(
            reader.read("4040F1 40F7F1 40F88B F1F0F1").proved().counts().tables().get(0).columns())
        .containsExactly(
            new ColumnTotals(
                3, 1, 1, BigDecimal.valueOf(17), new Bounds(BigInteger.valueOf(7), BigInteger.TEN)),
            new ColumnTotals(
                3, 0, 0, BigDecimal.valueOf(3), new Bounds(BigInteger.ONE, BigInteger.ONE)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"LEADING", "TRAILING", "LEADING SEPARATE", "TRAILING SEPARATE"})
  void readsEverySignFormAtEveryLengthAndRejectsABadDigitAnywhere(String form) {
    Random random = new Random(2);
    for (int digits = 1; digits <= 31; digits++) {
      StringBuilder hex = new StringBuilder();
      List<String> expected = new ArrayList<>();
      for (int row = 0; row < digits; row++) {
        String number =
            random.ints(digits, 0, 10).mapToObj(String::valueOf).collect(Collectors.joining());
        boolean minus = random.nextBoolean();
        StringBuilder bytes = new StringBuilder(number.replaceAll("(.)", "F$1"));
        int signAt = form.startsWith("LEADING") ? 0 : 2 * digits - 2;
        String before = form.equals("LEADING SEPARATE") ? minus ? "60" : "4E" : "";
        String after = form.equals("TRAILING SEPARATE") ? minus ? "60" : "4E" : "";
        if (!form.endsWith("SEPARATE")) {
          bytes.setCharAt(signAt, minus ? 'D' : 'C');
        }
        hex.append(before).append(bytes).append(after);
        expected.add("{'Z':" + new BigInteger((minus ? "-" : "") + number) + "}");
        bytes.setCharAt(2 * row + 1, "ABCDEF".charAt(random.nextInt(6)));
        hex.append(before).append(bytes).append(after);
      }
      Reader.Result read =
          Reader.of(
                  "01 R. 05 Z PIC S9(%d) SIGN %s.".formatted(digits, form),
                  "framing=fixed",
                  "max-rejects=50%")
              .read(hex.toString());
      assertThat(read.rows()).isEqualTo(expected);
      assertThat(read.rejects()).hasSize(digits);
    }
  }

  @Test
  void rejectsUnmappedBytesWhereverTheyStand() {
    Reader.Result read =
        Reader.of("01 R. 05 T PIC X(3).", "encoding=ascii", "framing=fixed", "max-rejects=4")
            .read("804141 418041 808041 414180 414243");
    assertThat(read.rows()).containsExactly("{'T':'ABC'}");
    assertThat(read.rejects()).hasSize(4);
  }
}
