package io.zferry.encode;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.options.WriteOptions;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FieldEncodingTest {
  private static WritePlan plan(String declaration, @Nullable String settings) {
    return Exported.plan(
        "05 F " + declaration + ".", settings == null ? new String[0] : settings.split(" ", -1));
  }

  private static Exported export(WritePlan plan, @Nullable String value) throws IOException {
    return Exported.of(plan, value == null ? "{'F':null}" : "{'F':'" + value + "'}");
  }

  /** The first rows are IBM's, from "Examples: numeric data and internal representation". */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      PIC S9999 | 1234 | F1F2F3C4 |
      PIC S9999 | -1234 | F1F2F3D4 |
      PIC 9999 | 1234 | F1F2F3F4 |
      PIC S9999 SIGN LEADING | -1234 | D1F2F3F4 |
      PIC S9999 SIGN LEADING SEPARATE | 1234 | 4EF1F2F3F4 |
      PIC S9999 SIGN TRAILING SEPARATE | -1234 | F1F2F3F460 |
      PIC 9999 NATIONAL | 1234 | 0031003200330034 |
      PIC S9999 NATIONAL SIGN LEADING SEPARATE | -1234 | 002D0031003200330034 |
      PIC S9999 COMP | -1234 | FB2E |
      PIC S9999 COMP-5 | 12345 | 3039 |
      PIC 9999 COMP-5 | 60000 | EA60 |
      PIC S9999 COMP-3 | 1234 | 01234C |
      PIC S9999 COMP-3 | -1234 | 01234D |
      PIC 9999 COMP-3 | 1234 | 01234F |
      COMP-1 | -1234 | C34D2000 |
      COMP-2 | 1234 | 434D200000000000 |
      PIC +9(2).9(2)E+99 | 1234 | 4EF1F24BF3F4C54EF0F2 |
      COMP-1 | 0.1 | 4019999A |
      COMP-1 | 15.99999999 | 42100000 |
      COMP-2 | 0 | 0000000000000000 |
      COMP-1 | 1.5 | 3FC00000 | floats=ieee
      PIC SVPP9(5) COMP-3 | 0.0006547 | 06547C |
      PIC S999PPP | -123000 | F1F2D3 |
      PIC S9(31) COMP-3 | -1234567890123456789012345678901 | 1234567890123456789012345678901D |
      PIC 9(18) COMP-5 | 18446744073709551615 | FFFFFFFFFFFFFFFF |
      PIC S9(18) COMP-5 | -9223372036854775808 | 8000000000000000 |
      PIC S99 | -12 | 3172 | encoding=ascii
      PIC 99 BLANK WHEN ZERO | 0 | 4040 |
      PIC X(3) | Aä | C14340 |
      PIC X(3) | Aä | C1C040 | encoding=273
      PIC X(2) | 'AB   ' | C1C2 |
      PIC N(2) | ä | 00E40020 |
      PIC X(7) | A日B | C10E45620FC240 | encoding=930
      PIC G(2) DISPLAY-1 | 日 | 45624040 | encoding=930
      PIC X(2) | AAE= | 0001 | bytes=F
      PIC S9(7) COMP-3 | 2024-03-15 | 1240315C | date=F=CYYMMDD
      PIC X(9) | 1999-12-31 | 33312D4445432D3939 | date=F=dd-MMM-yy first-year=1950 encoding=ascii
      PIC 9(16) COMP-3 | 1969-12-31 23:59:59.25 | 01969123123595925F | timestamp=F=yyyyMMddHHmmssSS
      """)
  void writesTheBytesThatCobolWould(
      String declaration, String value, String hex, @Nullable String settings) throws IOException {
    assertThat(export(plan(declaration, settings), value).lines()).containsExactly(hex);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      PIC S9(3) COMP-3 | 1000 | 1000 is too large |
      PIC S9(4) COMP-3 | 10000 | is too large |
      PIC S9(20) COMP-3 | 100000000000000000000 | is too large |
      PIC S9(4) COMP | 32768 | is too large |
      PIC S9(4) | 99999999999999999999 | is too large |
      PIC ZZ9 | 1000 | is too large |
      PIC 9(4) COMP | -1 | is negative |
      PIC ZZ9 | -1 | is negative |
      PIC 9V99 | 1.005 | has more than 2 decimal places |
      PIC 99PP | 1250 | where the picture has P |
      PIC 9(12) | 1.23457E+11 | a spreadsheet has shortened |
      PIC 9(4) | 1,234 | --decimal-mark |
      PIC 9(4) | 12x | is not a number |
      PIC X(2) | ABC | is too long |
      PIC X(3) | A€ | code page lacks |
      PIC X(4) | A😀 | code page lacks |
      PIC X(4) | A日 | is too long | encoding=930
      PIC X | \\u009F | read back as NULL |
      PIC X(2) | AA== | number of bytes | bytes=F
      PIC S9(4) COMP | | NULL cannot be written |
      COMP-2 | | NULL cannot be written |
      COMP-2 | 1e80 | outside the range |
      PIC 9(6) | 2050-01-01 | range of years | date=F=yyMMdd first-year=1950
      PIC 9(8) | 01/02/2024 | is not written as | date=F=yyyyMMdd
      PIC 9(14) | 2024-01-01T00:00:00.5 | date pattern | timestamp=F=yyyyMMddHHmmss
      """)
  void rejectsAValueThatWouldChange(
      String declaration, @Nullable String value, String reason, @Nullable String settings)
      throws IOException {
    assertThat(export(plan(declaration, settings), value).lines())
        .singleElement()
        .asString()
        .startsWith("row 1: ")
        .contains("F, ", reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      PIC X(2) | 0000 |
      PIC S99 | 4040 |
      PIC 99 BLANK WHEN ZERO | 0000 |
      PIC S999 COMP-3 | 0000 |
      PIC Z9 | 4040 |
      PIC ZZ | 0000 |
      PIC +9E+99 | 404040404040 |
      PIC S9(8) COMP | 00000000 | date=F=yyyyMMdd
      PIC 99 | F9F9 | null-if=F=F:99
      """)
  void writesNullAsBytesThatReadAsNull(String declaration, String hex, @Nullable String settings)
      throws IOException {
    WritePlan plan = plan(declaration, settings);
    Exported exported = export(plan, null);
    assertThat(exported.lines()).containsExactly(hex);
    assertThat(exported.readBack(plan)).containsExactly("{'F':null}");
  }

  @Test
  void cutsAndRoundsOnlyWhenAsked() throws IOException {
    WritePlan plan =
        Exported.plan("05 T PIC X(6). 05 N PIC S9V9.", "encoding=930")
            .with(WriteOptions.of(false, true).withRounding(RoundingMode.HALF_UP));
    assertThat(Exported.of(plan, "{'t':'A日日日','n':-1.25} {'t':'ABCDEFG','n':0.04}").readBack(plan))
        .containsExactly("{'T':'A日','N':-1.3}", "{'T':'ABCDEF','N':0.0}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"037", "273", "500", "1047", "1140", "ISO-8859-1"})
  void writesBackEveryByteOfAPage(String page) throws IOException {
    WritePlan plan = plan("PIC X(256)", "encoding=" + page);
    byte[] all = new byte[256];
    IntStream.range(0, 256).forEach(value -> all[value] = (byte) value);
    List<byte[]> written = new ArrayList<>();
    new RecordEncoder(plan, plan.layout().schema())
        .encode(
            new Exported(List.of(all), List.of()).decoded(plan),
            0,
            (data, start, length) -> written.add(Arrays.copyOfRange(data, start, start + length)),
            reject -> {});
    assertThat(written).containsExactly(all);
  }
}
