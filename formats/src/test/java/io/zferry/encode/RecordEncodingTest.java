package io.zferry.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.copybook.Copybook;
import io.zferry.decode.RecordMeasurer;
import io.zferry.framing.Framer;
import io.zferry.framing.Window;
import io.zferry.layout.DatasetLayout;
import io.zferry.options.Assignment;
import io.zferry.options.WriteOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordEncodingTest {
  private static final String TABLE =
      "05 N PIC 9. 05 T PIC X OCCURS 0 TO 2 DEPENDING ON N. 05 Z PIC 9.";
  private static final String TYPES = "05 K PIC X. 05 A PIC S999 COMP-3. 05 B REDEFINES A PIC X.";
  private static final String INDICATED = "05 V PIC S9(4) COMP. 05 I PIC S9(4) COMP.";

  private static List<String> lines(String entries, String rows, String... settings)
      throws IOException {
    return Exported.of(Exported.plan(entries, settings), rows).lines();
  }

  @Test
  void slidesWhatFollowsATableAndChecksItsCounter() throws IOException {
    assertThat(
            lines(
                TABLE,
                "{'n':0,'t':[],'z':7} {'n':2,'t':['A'],'z':7} {'n':3,'t':['A','B','C'],'z':7} {'n':1,'t':[{'T':'A'}],'z':7}"))
        .containsExactly(
            "F0F7",
            "F1C1F7",
            "row 2: R.N, 9: it is 2, but T has 1 items.",
            "row 3: R.T: it has 3 items, but holds at most 2.");
  }

  @Test
  void padsASlidRecordToItsFixedLength() throws IOException {
    assertThat(lines(TABLE, "{'n':1,'t_1':'A','t_2':null,'z':7}", "recfm=FB", "lrecl=5"))
        .containsExactly("F1C1F74040");
  }

  @Test
  void fillsInACounterSelectorOrIndicatorThatHasNoColumn() throws IOException {
    assertThat(lines(TABLE, "{'t':['A','B'],'z':7}", "omit=N")).containsExactly("F2C1C2F7");
    assertThat(lines(TYPES, "{'a':1} {'b':'X'}", "omit=K", "when=K=A:A", "when=K=B:B"))
        .containsExactly("C1001C", "C2E740");
    assertThat(lines(INDICATED, "{'v':5} {'v':null}", "omit=I", "null-if=V=I"))
        .containsExactly("00050000", "0000FFFF");
  }

  @Test
  void rejectsAnIndicatorThatContradictsItsValue() throws IOException {
    assertThat(lines(INDICATED, "{'v':null,'i':-2} {'v':5,'i':-1} {'v':null,'i':0}", "null-if=V=I"))
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("0000FFFE"),
            line -> assertThat(line).contains("row 2", "would read back as NULL because I is -1"),
            line -> assertThat(line).contains("row 3", "NULL cannot be written"));
  }

  @Test
  void writesTheOverlayThatTheRulesChoose() throws IOException {
    assertThat(
            lines(
                TYPES,
                "{'k':'B','b':'X'} {'k':'A'} {'k':'A','b':'X'} {'k':'C'} {'k':'B','a':1,'b':'X'}",
                "recfm=VB",
                "when=K=A:A",
                "when=K=B:B"))
        .containsExactly(
            "C2E7",
            "C10000",
            "row 3: R.K, X: K is A, which selects A, but the row has values in another overlay.",
            "row 4: R.K, X: K is C, which no --when rule names.",
            "row 5: R.B: it has values, and so has A, which shares its bytes.");
  }

  @Test
  void takesOverlaysThatAgreeInAnySpellingAndRejectsOthers() throws IOException {
    assertThat(
            lines(
                "05 N PIC S99. 05 T REDEFINES N PIC XX.",
                "{'n':12,'t':'12'} {'n':12,'t':'1B'} {'t':'AB'} {'n':12,'t':'13'}"))
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("F1F2"),
            line -> assertThat(line).isEqualTo("F1C2"),
            line -> assertThat(line).isEqualTo("C1C2"),
            line ->
                assertThat(line).contains("row 4", "disagrees with the value of another overlay"));
  }

  @Test
  void keepsAVarcharsTrailingSpacesAndItsNull() throws IOException {
    assertThat(
            lines(
                "05 V. 49 L PIC S9(4) COMP. 49 T PIC X(3).", "{'v':'A '} {'v':null}", "varchar=V"))
        .containsExactly("0002C14040", "FFFFFFFFFF");
  }

  @Test
  void namesMissingAndSurplusColumns() throws IOException {
    WritePlan plan = Exported.plan("05 CUST-ID PIC 9. 05 FILLER PIC X. 05 CITY PIC X.");
    assertThatThrownBy(() -> Exported.of(plan, "{'cust-id':1,'town':'A'}"))
        .hasMessageContainingAll("No column for: CITY", "No field for: town");
    assertThat(Exported.of(plan.with(WriteOptions.of(true, false)), "{'a':1,'b':'A'}").lines())
        .containsExactly("F140C1");
  }

  @Test
  void rejectsARecordThatItsFramingCannotCarry() throws IOException {
    assertThat(lines("05 T PIC XX.", "{'t':'A\\n'}", "framing=lines"))
        .singleElement()
        .asString()
        .contains("holds a line end");
    assertThat(lines("05 T PIC XX.", "{'t':'AB'}", "recfm=V", "lrecl=5"))
        .singleElement()
        .asString()
        .contains("LRECL of 5");
    assertThat(lines("05 T PIC XX.", "{'t':'A'} {'t':'AB'}", "lrecl=1"))
        .containsExactly("C1", "row 2: its record has data past the LRECL of 1.");
  }

  @ParameterizedTest
  @CsvSource({
    "rdw, 00060000C1C200050000C1", "bdw, 000F000000060000C1C200050000C1",
        "zowe, 00000002C1C200000001C1",
    "xcom, 00000200C1C200000100C1", "lines, C1C215C115", "none, C1C2C1"
  })
  void framesRecords(String framing, String hex) throws IOException {
    byte[] record = HexFormat.of().parseHex("C1C2");
    byte[] framed =
        framed(
            Exported.plan("05 T PIC XX.", "framing=" + framing),
            List.of(record, Arrays.copyOf(record, 1)));
    assertThat(framed).isEqualTo(HexFormat.of().parseHex(hex));
  }

  @ParameterizedTest
  @CsvSource({"bdw, VBS, 90000", "rdw, VS, 90000", "bdw, VB, 32752"})
  void blocksAndSpansRecordsOfAnyLength(String framing, String recfm, int longest)
      throws IOException {
    WritePlan plan =
        Exported.plan("05 T PIC X(" + longest + ").", "framing=" + framing, "recfm=" + recfm);
    Random random = new Random(1);
    List<byte[]> records = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      records.add(new byte[i == 7 ? longest : random.nextInt(i % 5 == 0 ? longest : 900)]);
      random.nextBytes(records.get(i));
    }
    Framer framer =
        Framer.of(
            plan.framing(),
            new Window(new ByteArrayInputStream(framed(plan, records)), 0, 1 << 16, 0, 0),
            0,
            plan.page(),
            () -> new RecordMeasurer(DatasetLayout.of(plan.layout()), plan.page()));
    for (byte[] record : records) {
      assertThat(framer.next()).isTrue();
      assertThat(
              Arrays.copyOfRange(framer.data(), framer.start(), framer.start() + framer.length()))
          .isEqualTo(record);
    }
    assertThat(framer.next()).isFalse();
  }

  private static byte[] framed(WritePlan plan, List<byte[]> records) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (RecordOutput out = new RecordOutput(plan, bytes)) {
      for (byte[] record : records) {
        out.record(record, 0, record.length);
      }
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          05 A PIC X.                                                  | dbd=shop.dbd            | can be read, but not written
          05 A PIC X.                                                  | where=A == 'x'          | filter in the query
          05 A PIC X.                                                  | framing=rejects         | --framing rejects is only for reading
          05 A PIC X.                                                  | framing=fixed;recfm=VB  | --framing fixed needs records of one length
          05 A PIC X.                                                  | trailer=1               | given as a count cannot be written
          05 A PIC X(32753).                                           | framing=rdw;recfm=FB    | too long for --framing rdw. Use --framing rdw with --recfm VBS
          05 A PIC X(32753).                                           | framing=xcom;recfm=FB   | too long for --framing xcom. Use --framing rdw with --recfm VBS
          05 N PIC 9. 05 T PIC X OCCURS 0 TO 2 DEPENDING N.            | omit=T                  | Add --omit N
          05 A. 10 V. 49 L PIC S9(4) COMP. 49 X PIC X(4). 05 B REDEFINES A PIC X(6). | varchar=V;unpadded=true | V is not padded
          """)
  void refusesOptionsWithWhichRecordsCannotBeWritten(String entries, String options, String cause) {
    assertThatThrownBy(
            () -> {
              WritePlan plan = Exported.plan(entries, options.split(";"));
              new RecordEncoder(plan, plan.layout().schema());
            })
        .hasMessageContaining(cause);
  }

  @Test
  void refusesAControlValueThatFitsTwoFields() {
    Copybook copybook =
        Copybook.of("t.cpy", "01 R. 05 A PIC XX. 01 T. 05 G. 10 D PIC X. 05 H. 10 D PIC X.");
    assertThatThrownBy(
            () ->
                WritePlan.of(
                    copybook,
                    Exported.options("trailer=T"),
                    WriteOptions.DEFAULTS,
                    List.of(Assignment.of("D=1"))))
        .hasMessageContainingAll("two fields have this name", "T.H.D");
  }
}
