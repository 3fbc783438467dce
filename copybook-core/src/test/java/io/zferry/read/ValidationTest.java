package io.zferry.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No declaration switches validation off. */
class ValidationTest {
  private static final Reader AMOUNT =
      Reader.of("01 R. 05 A PIC S9(3) COMP-3. 05 X REDEFINES A PIC XX.");
  private static final String TYPES =
      "01 NAMES. 05 K PIC X. 05 N PIC X(3). 01 CODES. 05 L PIC X. 05 C PIC X(3).";

  @Test
  void aTextViewDoesNotExcuseTheItemThatItRedefines() {
    assertThatThrownBy(() -> AMOUNT.rows("012C C1C1"))
        .hasMessageContainingAll("record 2", "R.A", "--when", "--all-overlays");
    Reader.Result lenient = AMOUNT.with("all-overlays").read("C1C1");
    assertThat(lenient.rows()).containsExactly("{'A':null,'X':'AA'}");
    assertThat(lenient.proved().counts().undecoded()).isEqualTo(Map.of("R.A", 1L));
  }

  @Test
  void nullsForUndecodableBytesAreCountedOnlyInRows() {
    Reader.Result read =
        Reader.of(
                "01 R. 05 T OCCURS 2. 10 X PIC X. 10 N REDEFINES X PIC 9. 05 Z PIC 9.",
                "max-rejects=1",
                "split-size=3")
            .read(Reader.ebcdic("a11" + "ab2" + "aba" + "123"));
    assertThat(read.rejects()).hasSize(1);
    assertThat(read.proved().counts().undecoded()).isEqualTo(Map.of("R.T.N", 3L));
  }

  @Test
  void severalRecordsNeedARuleOrAChoice() throws IOException {
    String data = Reader.ebcdic("NabcCdef");
    assertThatThrownBy(() -> RecordShapesTest.checkTypes(Reader.of(TYPES), data))
        .hasMessageContainingAll("NAMES, CODES", "--when", "--record NAME");
    RecordShapesTest.checkTypes(Reader.of(TYPES, "record=codes"), data);
    assertThat(Reader.of(TYPES, "record=codes").rows(data)).startsWith("{'L':'N','C':'abc'}");
    assertThatThrownBy(() -> Reader.of(TYPES, "record=CODE").rows(data))
        .hasMessageContainingAll("no such record", "CODES");
  }

  @ParameterizedTest
  @CsvSource({
    "S9(4) COMP, 037, 4040, 16448",
    "9(9) BINARY, 037, 40404040, 1077952576",
    "S9(18) COMP-4, 037, 4040404040404040, 4629771061636907072",
    "S9(4) COMP, ascii, 2020, 8224"
  })
  void spacesInABinaryFieldAreNoNumberUnlessAskedFor(
      String picture, String page, String hex, long value) {
    Reader reader = Reader.of("01 R. 05 Q PIC " + picture + ".", "encoding=" + page);
    assertThatThrownBy(() -> reader.rows(hex))
        .hasMessageContainingAll("all spaces", "--blank-binary null");
    assertThat(reader.with("blank-binary=null").rows(hex)).containsExactly("{'Q':null}");
    assertThat(reader.with("blank-binary=value").rows(hex)).containsExactly("{'Q':" + value + "}");
  }

  @Test
  void aNativeBinaryHoldsAnyValue() {
    assertThat(Reader.of("01 R. 05 Q PIC S9(4) COMP-5.", "blank-binary=null").rows("4040"))
        .containsExactly("{'Q':16448}");
  }

  @Test
  void theByteOrderOfOtherMachinesIsNotAssumed() {
    Reader reader =
        Reader.of(
            "01 R. 05 N PIC S9(9) COMP-5. 05 U PIC 9(4) COMP-5. 05 C PIC S9(4) COMP. 05 F COMP-1.",
            "encoding=ascii",
            "floats=ieee",
            "framing=fixed");
    String data = "90EEFEFF FEFF 0102 0000C03F";
    assertThatThrownBy(() -> reader.rows(data))
        .hasMessageContainingAll("R.N", "--byte-order little");
    assertThat(reader.with("byte-order=little").rows(data))
        .containsExactly("{'N':-70000,'U':65534,'C':258,'F':1.5}");
  }

  @Test
  void aYearThatWasNeverWidenedNeedsItsWindow() {
    Reader reader = Reader.of("01 R. 05 D PIC 9(8).", "date=D=yyyyMMdd");
    String data = Reader.ebcdic("00010101" + "00240229" + "00990131" + "01000101");
    assertThatThrownBy(() -> reader.rows(data)).hasMessageContainingAll("record 2", "--first-year");
    assertThat(reader.with("first-year=1950").rows(data))
        .containsExactly(
            "{'D':'0001-01-01'}", "{'D':'2024-02-29'}", "{'D':'1999-01-31'}", "{'D':'0100-01-01'}");
    assertThatThrownBy(() -> reader.rows(Reader.ebcdic("00241331")))
        .hasMessageNotContaining("--first-year");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          05 K PIC G DISPLAY-1. 05 A PIC X. 05 B REDEFINES A PIC 9. | encoding=930;when=K=한:A         | lacks one of its characters
          05 K PIC X. 05 T OCCURS 2. 10 K PIC X.                       | child-tables;key=K | two columns named K
          05 K PIC X. 05 G. 10 T PIC X OCCURS 1. 05 T PIC X OCCURS 1. 05 G-T PIC X OCCURS 1. | child-tables;key=K | two tables the name G_T
          05 A PIC X(9). 05 B REDEFINES A PIC 9(9).                    | omit=A | has no columns left
          05 A PIC X(9). 05 B REDEFINES A PIC 9(9).                    | mask=A=last4;mask=B=last4 | shares its bytes with another masked field
          05 K PIC X. 05 A PIC XX. 05 B REDEFINES A PIC 99. 01 T. 05 S PIC 99. | trailer=T;control-total=S=B;omit=A | cannot sum B
          """)
  void optionsThatWouldLoseValuesAreRefused(String fields, String options, String cause) {
    assertThatThrownBy(() -> Reader.of("01 R. " + fields, options.split(";")).read("C1C1C1C1"))
        .hasMessageContaining(cause);
  }
}
