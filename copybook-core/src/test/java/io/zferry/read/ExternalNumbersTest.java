package io.zferry.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.copybook.Copybook;
import io.zferry.decode.Reject;
import io.zferry.options.ReadOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Db2's numbers as characters, and its decimal floating point. */
class ExternalNumbersTest {
  private static Reader reader(String fields, String... options) {
    return new Reader(
            Copybook.of(
                "punch",
                "LOAD DATA INTO TABLE T (" + fields + ")\nCREATE TABLE T (M DECIMAL(7,2))"),
            ReadOptions.DEFAULTS)
        .with("framing=fixed", "max-rejects=100%")
        .with(options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "I INTEGER EXTERNAL(6) | `  -123` | {'I':-123}",
        "I INTEGER EXTERNAL(6) | `+12   ` | {'I':12}",
        "I INTEGER EXTERNAL(6) | `000000` | {'I':0}",
        "I INTEGER EXTERNAL(6) | `      ` | {'I':null}",
        "I INTEGER EXTERNAL(6) | `1 2   ` |",
        "I INTEGER EXTERNAL(6) | `   1.5` |",
        "I INTEGER EXTERNAL(6) | `     -` |",
        "I BIGINT EXTERNAL(20) | -9223372036854775808 | {'I':-9223372036854775808}",
        "I BIGINT EXTERNAL(20) | +9223372036854775808 |",
        "M POSITION(1:9) DECIMAL EXTERNAL | -99999.99 | {'M':-99999.99}",
        "M POSITION(1:9) DECIMAL EXTERNAL | `     -.05` | {'M':-0.05}",
        "M POSITION(1:9) DECIMAL EXTERNAL | `     125.` | {'M':125.00}",
        "M POSITION(1:9) DECIMAL EXTERNAL | `     1250` | {'M':1250.00}",
        "M DECIMAL EXTERNAL(9,2) | `     1250` | {'M':12.50}",
        "M DECIMAL EXTERNAL(9,2) | `     12.5` | {'M':12.50}",
        "M DECIMAL EXTERNAL(9,2) | `    1.005` |",
        "M DECIMAL EXTERNAL(9,2) | 100000.00 |",
        "M DECIMAL EXTERNAL(9,2) | `    1.2.3` |",
        "M DECIMAL EXTERNAL(9,2) | `        .` |",
        "F FLOAT EXTERNAL(9) | ` -1.25E+2` | {'F':-125.0}",
        "F FLOAT EXTERNAL(9) | `1E999    ` |",
        "F FLOAT EXTERNAL(9) | `1.5D     ` |",
        "D DECFLOAT EXTERNAL(9) | `1.50E+400` | {'D':'1.50E+400'}"
      })
  void externalNumberIsExactOrAReject(String field, String text, @Nullable String row) {
    Reader.Result read = reader(field).read(Reader.ebcdic(text));
    assertThat(read.rows()).isEqualTo(row == null ? List.of() : List.of(row));
    assertThat(read.rejects()).hasSize(row == null ? 1 : 0);
  }

  /** The vectors are those of IBM's General Decimal Arithmetic test cases. */
  @ParameterizedTest
  @CsvSource({
    "A2300000000003D0, -7.50",
    "2238000000000001, 1",
    "2238000000000000, 0",
    "77FCFF3FCFF3FCFF, 9.999999999999999E+384",
    "003C000000000001, 1E-383",
    "0000000000000001, 1E-398",
    "7800000000000000, Infinity",
    "F800000000000000, -Infinity",
    "7C00000000000000, NaN",
    "7E00000000000000, sNaN",
    "A20780000000000000000000000003D0, -7.50",
    "77FFCFF3FCFF3FCFF3FCFF3FCFF3FCFF, 9.999999999999999999999999999999999E+6144"
  })
  void decimalFloatKeepsEveryDigit(String hex, String text) {
    assertThat(reader("D POSITION(1:" + hex.length() / 2 + ") DECFLOAT").rows(hex))
        .containsExactly("{'D':'" + text + "'}");
  }

  @Test
  void privateNumberIsBlankedInARejectAndCannotBeHalfMasked() {
    String fields = "M DECIMAL EXTERNAL(8,2), D DECFLOAT(16), I INTEGER EXTERNAL(1)";
    String record = Reader.ebcdic("77777.77") + "77FCFF3FCFF3FCFF";
    Reader.Result read =
        reader(fields, "omit=M", "mask=D=redact").read(record + "F1" + record + "C1");
    assertThat(read.rows()).containsExactly("{'D':null,'I':1}");
    assertThat(read.rejects())
        .singleElement()
        .extracting(Reject::hex)
        .asString()
        .endsWith("C1")
        .doesNotContain("F7F7", "3FCF");
    for (String name : List.of("M", "D")) {
      assertThatThrownBy(() -> reader(fields, "mask=" + name + "=last4").read(record + "F1"))
          .hasMessageContaining("=redact");
    }
  }
}
