package io.zferry.zos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import io.zferry.testkit.secrets.SecretManagerService;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With OMIT or MASK, private values are overwritten before they leave the host. */
class HostMaskingTest extends StepHarness {
  private static final String KEY = "2B7E151628AED2A6ABF7158809CF4F3C";
  private static final String CARD = "4000123412349876";
  private static final String BLANK = " ".repeat(16);

  @BeforeEach
  void describe() throws IOException {
    text(
        "COPYBOOK",
        "       01 R.",
        "          05 ID PIC 99.",
        "          05 CARD PIC X(16).",
        "          05 N PIC 9.");
  }

  private void fixed(String... records) throws IOException {
    binary("INFILE", "FB", "19", String.join("", records).getBytes(CodePage.IBM037.charset()));
  }

  private List<String> shipped() {
    return rows().stream()
        .map(hex -> new String(HexFormat.of().parseHex(hex), CodePage.IBM037.charset()))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "OMIT=CARD, '                ', omit",
    "MASK=CARD=REDACT, '                ', redact",
    "MASK=C*=LAST4, ************9876, last4"
  })
  void fieldIsOverwrittenAndTheManifestSaysSo(String statement, String card, String mask)
      throws Exception {
    fixed("01" + CARD + "5");
    load(0, statement);
    assertThat(shipped()).containsExactly("01" + card + "5");
    assertThat(lastManifest().options().all(ReadOption.MASKED)).containsExactly("R.CARD=" + mask);
  }

  @Test
  void delimitedRecordsAreShippedOnlyIfNothingInThemIsPrivate() throws Exception {
    text("COPYBOOK", " CREATE TABLE T (ID INT, CARD CHAR(16), SEEN TIMESTAMP)");
    fixed("1," + CARD + ",");
    for (String statement : List.of("OMIT=CARD", "MASK=CARD=LAST4")) {
      load(12, statement);
      assertThat(spool()).contains("delimited records on the host");
      assertThat(storage.list("gs://landing/")).isEmpty();
    }
    load(0);
    assertThat(shipped()).containsExactly("1," + CARD + ",");
  }

  @Test
  void keyComesFromADdAFileOrSecretManagerAndStaysOnTheHost() throws Exception {
    fixed("01" + CARD + "5");
    load(12, "MASK=CARD=TOKEN");
    assertThat(spool()).contains("Code DD MASKKEY, or MASK-KEY");
    load(12, "MASK=CARD=TOKEN", "MASK-KEY=" + KEY);
    assertThat(spool()).contains("env:VARIABLE").doesNotContain(KEY);

    new SecretManagerService(server).addVersion("projects/bank/secrets/mask", KEY);
    text("MASKKEY", KEY);
    Set<String> results = new HashSet<>();
    for (String place :
        List.of(
            "* The DD",
            "MASK-KEY=projects/bank/secrets/mask",
            "MASK-KEY=file:+\n" + folder.resolve("MASKKEY"))) {
      load(0, "MODE=REPLACE", "MASK=CARD=TOKEN", place);
      results.addAll(shipped());
      assertThat(lastManifest().options().get(ReadOption.MASK_KEY)).isEmpty();
      assertThat(lastManifest().options().get(ReadOption.MASK_FINGERPRINT)).isPresent();
    }
    assertThat(results).singleElement().asString().matches("01\\d{16}5").doesNotContain(CARD);
    assertThat(storage.list("gs://landing/"))
        .noneMatch(uri -> new String(storage.read(uri), UTF_8).contains(KEY));
  }

  @Test
  void headerAndTrailerAreMaskedByTheirOwnLayouts() throws Exception {
    text(
        "COPYBOOK",
        "       01 H.",
        "          05 H-CARD PIC X(16).",
        "          05 H-REST PIC X(3).",
        "       01 R.",
        "          05 ID PIC 999.",
        "          05 CARD PIC X(16).",
        "       01 T.",
        "          05 T-ID PIC X.",
        "          05 T-CARD PIC X(16).",
        "          05 T-N PIC 99.");
    fixed(CARD + "HDR", "001" + CARD, "002" + CARD, "T" + CARD + "02");
    load(0, "HEADER=H", "TRAILER=T", "OMIT=*CARD");
    assertThat(shipped())
        .containsExactly("\0".repeat(19), "001" + BLANK, "002" + BLANK, "T" + "\0".repeat(18));
  }

  @Test
  void dataInPlaceOfATrailerIsNotShipped() throws Exception {
    text(
        "COPYBOOK",
        "       01 R.",
        "          05 ID PIC 999.",
        "          05 CARD PIC X(16).",
        "       01 T.",
        "          05 T-ID PIC X(3).",
        "          05 T-N PIC 9(9).",
        "          05 FILLER PIC X(7).");
    fixed("001" + CARD, "002" + CARD);
    load(8, "TRAILER=T", "CONTROL-COUNT=T-N", "OMIT=CARD");
    assertThat(spool()).contains("not what T-N states").doesNotContain("4000");
    assertThat(storage.list("gs://landing/")).isEmpty();

    load(0, "TRAILER=T", "OMIT=CARD");
    assertThat(shipped()).endsWith("002" + "\0".repeat(16));

    fixed("001" + CARD, "END000000001       ");
    load(0, "TRAILER=T", "CONTROL-COUNT=T-N", "OMIT=CARD", "MODE=REPLACE");
    assertThat(shipped()).endsWith("END000000001" + "\0".repeat(7));
  }

  @Test
  void variableRecordsAreMaskedInTablesAndOverlays() throws Exception {
    text(
        "COPYBOOK",
        "       01 R.",
        "          05 K PIC X.",
        "          05 A.",
        "             10 N PIC 9.",
        "             10 CARD PIC X(16) OCCURS 0 TO 3 DEPENDING ON N.",
        "          05 B REDEFINES A PIC X(17).");
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (String record : List.of("A2" + CARD + CARD, "B1" + CARD, "A0")) {
      file.writeBytes(ByteBuffer.allocate(4).putInt((record.length() + 4) << 16).array());
      file.writeBytes(record.getBytes(CodePage.IBM037.charset()));
    }
    binary("INFILE", "VB", "54", file.toByteArray());
    load(0, "WHEN=K=A:A", "WHEN=K=B:B", "OMIT=CARD");
    assertThat(shipped()).containsExactly("A2" + BLANK + BLANK, "B1" + CARD, "A0");
  }

  @Test
  void copybookThatDescribesTheRdwIsMaskedBehindItOrRefused() throws Exception {
    text(
        "COPYBOOK",
        "       01 R.",
        "          05 LL PIC S9(4) COMP.",
        "          05 ZZ PIC XX.",
        "          05 CARD PIC X(16).",
        "          05 N PIC X(6).");
    byte[] record = (CARD + "END").getBytes(CodePage.IBM037.charset());
    binary("INFILE", "VB", "26", ByteBuffer.allocate(23).putInt(23 << 16).put(record).array());

    load(12, "OMIT=CARD");
    assertThat(spool()).contains("add KEEP-RDW");
    load(12, "OMIT=CARD", "LENGTH-FIELD=LL");
    load(12, "OMIT=CARD", "HOST-ENCODING=037");
    assertThat(spool()).contains("HOST-ENCODING does not suit");
    assertThat(storage.list("gs://landing/")).isEmpty();

    load(0, "OMIT=CARD", "OMIT=LL", "KEEP-RDW");
    assertThat(shipped()).containsExactly(BLANK + "END");
  }

  @Test
  void everyTrailerWithNoLayoutIsBlanked() throws Exception {
    fixed("01" + CARD + "5", "02" + CARD + "5", "03" + CARD + "5");

    load(0, "OMIT=CARD", "TRAILER=2");

    assertThat(shipped()).containsExactly("01" + BLANK + "5", " ".repeat(19), " ".repeat(19));
  }

  @Test
  void recordThatCannotBePlacedStopsTheStepAndNothingStaysInTheBucket() throws Exception {
    fixed(("01" + CARD + "5").repeat(300), "*" + CARD + "**");
    load(8, "OMIT=CARD", "MAX-REJECTS=5");
    assertThat(spool())
        .contains("record 301 cannot be masked", "nothing was shipped")
        .doesNotContain("4000");
    assertThat(storage.list("gs://landing/")).isEmpty();
    assertThat(dataflow.launches()).isEmpty();
  }

  @Test
  void badNumberBesideThePrivateFieldIsLeftForTheJobToReject() throws Exception {
    fixed("0*" + CARD + "5");
    load(0, "OMIT=CARD");
    assertThat(shipped()).containsExactly("0*" + BLANK + "5");
  }
}
