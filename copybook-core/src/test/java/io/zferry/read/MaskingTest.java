package io.zferry.read;

import static io.zferry.read.Reader.ebcdic;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.decode.Reject;
import io.zferry.error.ZferryException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What omitted and masked fields give in rows, rejects and messages. */
class MaskingTest {
  private static final String CARD = "4000123412349876";
  private static final String HOLDER =
      "01 R. 05 ID PIC 9(4). 05 CARD PIC X(16). 05 SUM PIC S9(5) COMP-3.";
  private static final String GOOD = ebcdic("0001" + CARD) + "00012C";
  private static final String BAD = ebcdic("0002" + CARD) + "0001FF";

  @TempDir Path folder;
  private String key;

  @BeforeEach
  void writeKey() throws IOException {
    key = key("2B7E151628AED2A6ABF7158809CF4F3C");
  }

  private String key(String digits) throws IOException {
    return "mask-key=file:"
        + Files.writeString(folder.resolve("key" + digits.charAt(0)), digits, UTF_8);
  }

  @Test
  void redactGivesNullWhateverTheBytesAre() {
    assertThat(Reader.of(HOLDER, "mask=CARD=redact", "mask=SUM=redact").rows(BAD))
        .containsExactly("{'ID':2,'CARD':null,'SUM':null}");
  }

  @ParameterizedTest
  @CsvSource({
    "PIC X(8), F1F2F3F4F5F64040, **3456",
    "PIC X(8), C1C2404040404040, AB",
    "PIC N(6), 003100320033003400350036, **3456",
    "PIC S9(7), F1F2F3F4F5F6D7, -4567",
    "PIC S9(7) SIGN LEADING, D1F2F3F4F5F6F7, -4567",
    "PIC S9(6) SIGN LEADING SEPARATE, 60F1F2F3F4F5F6, -3456",
    "PIC S9(8) COMP-3, 012345678D, -5678",
    "PIC S9(7) COMP-3, 1234567C, 4567",
    "PIC 9(5) COMP-3, 12345F, 2345",
    "PIC 9(7), 4040F3F4F5F6F7, 4567",
    "PIC S9(9) COMP, F8A432EB, -6789"
  })
  void last4KeepsFourCharactersOrDigits(String picture, String hex, String value) {
    assertThat(
            Reader.of("01 R. 05 V " + picture + ".", "mask=V=last4", "framing=fixed")
                .rows(hex)
                .get(0)
                .replace("'", ""))
        .isEqualTo("{V:" + value + "}");
  }

  @Test
  void tokenIsTheSameInEveryStorage() {
    Reader reader =
        Reader.of(
            "01 R. 05 A-NO PIC 9(9). 05 B-NO PIC S9(13) COMP-3. 05 C-NO PIC 9(9) COMP. 05 D-NO PIC X(12).",
            "mask=*-NO=token",
            key);
    String row =
        reader
            .rows(ebcdic("987654320") + "0000987654320C" + "3ADE68B0" + ebcdic("987654320   "))
            .get(0);
    assertThat(row)
        .matches("\\{'A_NO':(\\d{9}),'B_NO':\\1,'C_NO':\\1,'D_NO':'\\1'}")
        .doesNotContain("987654320");
    assertThat(
            Reader.of("01 R. 05 A-NO PIC 9(9).", "mask=A-NO=token", key, "encoding=ascii")
                .read("987654320".getBytes(UTF_8))
                .rows())
        .containsExactly(row.replaceFirst(",.*", "}"));
  }

  @Test
  void otherViewsOfAPrivateFieldAreLeftOut() {
    String entries =
        "01 R. 05 CARD PIC X(16). 05 PARTS REDEFINES CARD. 10 BANK PIC X(6). 10 REST PIC X(10). 05 N PIC X.";
    assertThat(Reader.of(entries, "mask=CARD=last4").rows(ebcdic(CARD + "A")))
        .containsExactly("{'CARD':'************9876','N':'A'}");
    assertThat(Reader.of(entries, "omit=REST").rows(ebcdic(CARD + "A")))
        .containsExactly("{'PARTS':{'BANK':'400012'},'N':'A'}");
  }

  @Test
  void noLabelOrConditionReadsAPrivateValue() {
    Reader reader =
        Reader.of(
            "01 R. 05 CARD PIC X(16). 05 PARTS REDEFINES CARD. 10 KIND PIC X. 88 VISA VALUE '4'. 10 REST PIC X(15). 05 N PIC X OCCURS 1.",
            "mask=CARD=last4");
    assertThat(reader.with("labels").rows(ebcdic(CARD + "A")))
        .isEqualTo(reader.rows(ebcdic(CARD + "A")));
    assertThatThrownBy(() -> reader.with("where=CARD > '4'").read(""))
        .hasMessageContaining("its mask is last4");
    assertThatThrownBy(() -> reader.with("child-tables", "key=CARD").read(""))
        .hasMessageContaining("its mask is last4");
  }

  @Test
  void childrenCarryTheTokenOfTheirParent() {
    Reader.Result result =
        Reader.of(
                "01 R. 05 T PIC X. 05 P. 10 NO PIC 9(9). 05 C REDEFINES P. 10 ITEM PIC X(9).",
                "when=T=P:P",
                "when=T=C:C",
                "split-tables",
                "carry=NO",
                "mask=NO=token",
                key)
            .read(ebcdic("P987654320CSOAP     "));
    assertThat(result.tables().get(1).get(0))
        .contains(result.rows().get(0).replaceAll("\\D", ""))
        .doesNotContain("987654320");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "01 R. 05 V PIC X(5).; V=token; safe only with 6 or more",
        "01 R. 05 V PIC S9(4) COMP.; V=token; safe only with 6 or more",
        "01 R. 05 V PIC X(4).; V=last4; safe only with 5 or more",
        "01 R. 05 V PIC 9(7)V99.; V=token; a token is for text and whole numbers",
        "01 R. 05 V COMP-2.; V=last4; is for text and for zoned",
        "01 R. 05 V PIC 9(6). 05 T PIC X OCCURS 0 TO 9 DEPENDING ON V.; V=token; read as a count",
        "01 R. 05 V PIC X(9).; W*=token; W*"
      })
  void fieldThatCannotHaveItsMaskIsRefused(String entries, String mask, String message) {
    assertThatThrownBy(() -> Reader.of(entries, "mask=" + mask, key).read(""))
        .isInstanceOf(ZferryException.class)
        .hasMessageContaining(message);
  }

  @Test
  void keyGivenInPlaceOfItsNameIsNotQuoted() {
    assertThatThrownBy(() -> Reader.of(HOLDER, "mask-key=2B7E151628AED2A6ABF7158809CF4F3C"))
        .hasMessageContaining("env:VARIABLE")
        .hasMessageNotContaining("2B7E");
  }

  @ParameterizedTest
  @ValueSource(strings = {"omit=CARD", "mask=CARD=redact", "mask=CARD=last4", "mask=CARD=token"})
  void correctedRejectGivesTheRowThatItsRecordWouldHave(String option) throws IOException {
    Reader reader = Reader.of(HOLDER, option, key, "max-rejects=1");
    String line = rejectLine(reader);
    assertThat(line).doesNotContainIgnoringCase(ebcdic(CARD.substring(0, 6)));
    assertThat(reload(reader, line.replace("0001FF", "00012C")))
        .isEqualTo(reader.rows(BAD.replace("0001FF", "00012C")));
  }

  @Test
  void rejectsAreNotLoadedWithoutTheirMasksOrUnderAnotherKey() throws IOException {
    String line = rejectLine(Reader.of(HOLDER, "mask=CARD=token", key, "max-rejects=1"));
    Reader other = Reader.of(HOLDER, "mask=CARD=token", key("00".repeat(16)));
    assertThatThrownBy(() -> reload(other, line)).hasMessageContaining("made with another key");
    assertThatThrownBy(() -> reload(Reader.of(HOLDER), line))
        .hasMessageContaining("R.CARD is already masked");
  }

  @Test
  void invalidMaskedNumberIsOverwrittenAndItsCorrectionGetsAToken() throws IOException {
    Reader reader =
        Reader.of(
            "01 R. 05 ID PIC 9. 05 NO PIC 9(9).",
            "mask=NO=token",
            key,
            "max-rejects=1",
            "framing=fixed");
    String line = RejectsFile.line("test.dat", reader.read(ebcdic("19876543*0")).rejects().get(0));
    assertThat(line).doesNotContainIgnoringCase(ebcdic("9876")).doesNotContain("9876");
    assertThat(reload(reader, line.replace("EE".repeat(9), ebcdic("987654320"))))
        .isEqualTo(reader.rows(ebcdic("1987654320")));
  }

  @Test
  void recordThatIsOutOfPlaceIsWithheld() {
    Reader reader = Reader.of(HOLDER, "omit=CARD", "max-rejects=9", "framing=fixed");
    List<Reject> rejects = reader.read(GOOD + "C1".repeat(6) + GOOD + "C1".repeat(17)).rejects();
    assertThat(rejects)
        .hasSize(2)
        .allSatisfy(
            reject -> {
              assertThat(reject.hex()).isEmpty();
              assertThat(reject.reason().text()).contains("withheld").doesNotContain("X'");
            });
    assertThatThrownBy(() -> reload(reader, RejectsFile.line("test.dat", rejects.get(0))))
        .hasMessageContaining("take the record from its dataset");
  }

  @ParameterizedTest
  @ValueSource(strings = {"9(9)", "9(9) COMP-3"})
  void dataInPlaceOfATrailerIsNotQuoted(String picture) {
    Reader reader =
        Reader.of(
            HOLDER + " 01 T. 05 T-ID PIC X(4). 05 T-N PIC " + picture + ". 05 FILLER PIC X(10).",
            "omit=CARD",
            "trailer=T",
            "control-count=T-N",
            "framing=fixed",
            "lrecl=23");
    assertThatThrownBy(() -> reader.read(GOOD + GOOD))
        .hasMessageContaining("T-N")
        .hasMessageNotContainingAny("4000", "F4F0");
  }

  @Test
  void bytesInPlaceOfADescriptorAreNotQuoted() {
    assertThatThrownBy(
            () ->
                Reader.of(HOLDER, "omit=CARD", "framing=rdw")
                    .read("001B0000" + GOOD + ebcdic(CARD)))
        .hasMessageContaining("what starts here is not")
        .hasMessageNotContaining("F4F0");
  }

  private static String rejectLine(Reader reader) throws IOException {
    return RejectsFile.line("test.dat", reader.read(GOOD + BAD).rejects().get(0));
  }

  private static List<String> reload(Reader reader, String line) {
    return reader.with("framing=rejects").read((line + "\n").getBytes(UTF_8)).rows();
  }
}
