package io.zferry.read;

import static io.zferry.read.Reader.ebcdic;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.zferry.decode.Reject;
import io.zferry.files.FileEntry;
import io.zferry.options.Framing;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables, overlays, record lengths, split tables, headers and trailers. */
class RecordShapesTest {
  private static final String TYPES =
      "01 R. 05 KIND PIC X. 05 PERSON. 10 NAME PIC X(3). 05 PAYMENT REDEFINES PERSON. 10 PAID PIC S9(3) COMP-3.";
  private static final String FAMILY =
      "01 R. 05 K PIC X. 05 ACCOUNT. 10 ACCOUNT-NO PIC 99. 05 CARD REDEFINES ACCOUNT. 10 CARD-NO PIC XX. 05 SALE REDEFINES ACCOUNT. 10 AMOUNT PIC 99.";
  private static final String CONTROLLED =
      "01 HEAD. 05 H PIC X(5). 01 ITEM. 05 K PIC X. 05 AMOUNT PIC 9(3)V9. 01 TAIL. 05 T PIC X. 05 N PIC 9. 05 SUMMED PIC 99V9.";

  /** Records behind RDWs. */
  private static byte[] variable(String... hexRecords) {
    return Transfers.RDW.frame(Stream.of(hexRecords).map(Reader::bytes).toList(), new Random(0));
  }

  @Test
  void slidesAfterNestedTablesWithTheirOwnCounts() {
    Reader reader =
        Reader.of(
            "01 R. 05 N PIC 9. 05 T OCCURS 0 TO 3 DEPENDING ON N. 10 M PIC 9. 10 U PIC X OCCURS 0 TO 4 DEPENDING ON M. 10 V PIC X. 05 K PIC 9. 05 W PIC 9 OCCURS 1 TO 2 DEPENDING ON K. 05 Z PIC X.");
    assertThat(reader.read(variable(ebcdic("22abc0d17z"), ebcdic("00y"))).rows())
        .containsExactly(
            "{'N':2,'T':[{'M':2,'U':[{'U':'a'},{'U':'b'}],'V':'c'},{'M':0,'U':[],'V':'d'}],'K':1,'W':[{'W':7}],'Z':'z'}",
            "{'N':0,'T':[],'K':0,'W':[],'Z':'y'}");
  }

  @Test
  void anOuterCounterSizesEveryInnerTable() {
    Reader reader =
        Reader.of(
            "01 R. 05 N PIC 9. 05 T OCCURS 2. 10 U PIC X OCCURS 0 TO 3 DEPENDING ON N. 05 Z PIC 9.",
            "recfm=FB");
    assertThat(reader.rows(ebcdic("1ab7????")))
        .containsExactly("{'N':1,'T':[{'U':[{'U':'a'}]},{'U':[{'U':'b'}]}],'Z':7}");
  }

  @Test
  void aBadOccurrenceRejectsItsRecordAlone() {
    Reader.Result read =
        Reader.of("01 R. 05 T PIC 9 OCCURS 2.", "max-rejects=1").read(ebcdic("123?56"));
    assertThat(read.rows()).containsExactly("{'T':[{'T':1},{'T':2}]}", "{'T':[{'T':5},{'T':6}]}");
    assertThat(read.rejects())
        .extracting(Reject::record, Reject::offset, Reject::fieldOffset, Reject::hex)
        .containsExactly(tuple(2L, 2L, 1, "F36F"));
  }

  @ParameterizedTest
  @CsvSource({"C4, 4 occurrences", "D1, -1 occurrences", "40, is empty"})
  void refusesCountsOutsideTheTable(String count, String reason) {
    Reader reader =
        Reader.of("01 R. 05 N PIC S9. 05 T PIC X OCCURS 0 TO 3 DEPENDING ON N.", "recfm=F");
    assertThatThrownBy(() -> reader.rows(count + "C1C1C1")).hasMessageContainingAll("R.T", reason);
  }

  @Test
  void choosesOverlaysInEachOccurrenceByValue() {
    Reader reader =
        Reader.of(
            "01 R. 05 T OCCURS 2. 10 K PIC 99. 10 A PIC X. 10 B REDEFINES A PIC 9.",
            "when=K=1:A",
            "when=K=*:B");
    assertThat(reader.rows(ebcdic("015026")))
        .containsExactly("{'T':[{'K':1,'A':'5','B':null},{'K':2,'A':null,'B':6}]}");
  }

  @Test
  void anOverlayWithNoRuleIsNullWhereItDoesNotDecode() {
    Reader reader =
        Reader.of(
            "01 R. 05 A PIC 99. 05 B REDEFINES A. 10 C PIC 9 COMP-3 OCCURS 2.",
            "max-rejects=1",
            "all-overlays");
    Reader.Result read = reader.read("F1F2 1F2F 8182");
    assertThat(read.rows())
        .containsExactly("{'A':12,'B':null}", "{'A':null,'B':{'C':[{'C':1},{'C':2}]}}");
    assertThat(read.rejects()).extracting(Reject::record).containsExactly(3L);
  }

  @Test
  void aChosenOverlayIsStrict() {
    assertThatThrownBy(() -> Reader.of(TYPES, "when=KIND=M:PAYMENT").rows(ebcdic("MAnn")))
        .hasMessageContaining("PAID");
  }

  @Test
  void measuresAVariableRecordAgainstItsOwnOverlay() {
    Reader reader = Reader.of(TYPES, "when=KIND=M:PAYMENT", "when=KIND=P:PERSON", "max-rejects=9");
    Reader.Result read = reader.read(variable("D4123C", "D7C1", "D4123C40", "D4123CC1", "D412"));
    assertThat(read.rows())
        .hasSize(3)
        .element(1)
        .isEqualTo("{'KIND':'P','PERSON':{'NAME':'A'},'PAYMENT':null}");
    assertThat(read.rejects())
        .satisfiesExactly(
            surplus -> assertThat(surplus.reason().text()).contains("the rest is data"),
            lacking -> assertThat(lacking.describe().text()).contains("PAID", "only 2 bytes"));
  }

  @Test
  void padsShortTextWithItsOwnSpaces() {
    assertThat(Reader.of("01 R. 05 A PIC X. 05 N PIC N(3).").read(variable("C10042", "C2")).rows())
        .containsExactly("{'A':'A','N':'B'}", "{'A':'B','N':''}");
  }

  @Test
  void readsVarcharsAndNullIndicators() {
    Reader reader =
        Reader.of(
            "01 R. 05 A PIC S9(3) COMP-3. 05 I PIC S9(4) COMP. 05 V. 49 V-LEN PIC S9(4) COMP. 49 V-TEXT PIC X(4).",
            "null-if=A=I",
            "omit=I",
            "varchar=V",
            "max-rejects=2");
    Reader.Result read =
        reader.read(
            variable(
                "ABCD FFFF 0002 C140C3C4",
                "001C 0000 0001 C1",
                "001C 0000 0005 C1C1C1C1",
                "001C 0000 0002 C1"));
    assertThat(read.rows()).containsExactly("{'A':null,'V':'A '}", "{'A':1,'V':'A'}");
    assertThat(read.rejects()).hasSize(2);
  }

  @Test
  void flattensGroupsAndTables() {
    Reader reader =
        Reader.of(
            "01 R. 05 G. 10 A PIC X. 05 H. 10 A PIC X. 05 N PIC 9. 05 T OCCURS 0 TO 2 DEPENDING ON N. 10 B PIC 9.",
            "flatten",
            "recfm=F");
    assertThat(reader.rows(ebcdic("xy17 ")))
        .containsExactly("{'G_A':'x','H_A':'y','N':1,'B_1':7,'B_2':null}");
  }

  @Test
  void addsTheFileAndOffset() {
    assertThat(
            Reader.of("01 R. 05 A PIC X.", "file-column=F", "offset-column=O")
                .read(variable("C1", "C2"))
                .rows())
        .containsExactly("{'A':'A','F':'test.dat','O':0}", "{'A':'B','F':'test.dat','O':5}");
  }

  @Test
  void carriesKeysOntoChildrenAtEverySplitSize() {
    Reader reader =
        Reader.of(
            FAMILY,
            "when=K=A:ACCOUNT",
            "when=K=C:CARD",
            "when=K=S:SALE",
            "split-tables",
            "carry=ACCOUNT-NO",
            "carry=CARD-NO",
            "max-rejects=1");
    for (int size = 1; size < 35; size++) {
      Reader.Result read =
          reader.with("split-size=" + size).read(ebcdic("S01A10CaaS02S03A20S04Cbb?00S05"));
      assertThat(read.tables().get(2))
          .extracting(row -> row.replaceAll("'\\w+':|[{}']", ""))
          .satisfiesExactly(
              row -> assertThat(row.split(",")).containsExactlyInAnyOrder("S", "1", "null", "null"),
              row -> assertThat(row.split(",")).containsExactlyInAnyOrder("S", "2", "10", "aa"),
              row -> assertThat(row.split(",")).containsExactlyInAnyOrder("S", "3", "10", "aa"),
              row -> assertThat(row.split(",")).containsExactlyInAnyOrder("S", "4", "20", "null"),
              row ->
                  assertThat(row.split(",")).containsExactlyInAnyOrder("S", "5", "null", "null"));
      assertThat(read.rejects()).extracting(Reject::record).containsExactly(9L);
    }
  }

  private static Reader controlled() {
    return Reader.of(
        CONTROLLED,
        "header=HEAD",
        "trailer=TAIL",
        "control-count=N",
        "control-total=SUMMED=AMOUNT");
  }

  @Test
  void checksTheTrailerAtEverySplitSize() {
    for (int size = 1; size < 25; size++) {
      Reader.Result read =
          controlled().with("split-size=" + size).read(ebcdic("HELLOD0015D0020T2035"));
      assertThat(read.rows()).containsExactly("{'K':'D','AMOUNT':1.5}", "{'K':'D','AMOUNT':2.0}");
      assertThat(read.proved().counts().controls()).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      HELLOD0015T2015 | N states 2, but the file has 1 data records
      HELLOD0015T1016 | SUMMED states 1.6, but AMOUNT sums to 1.5
      HELLOD0015Txxxx | should end with a trailer
      HELLO | lacks its header or trailer
      """)
  void refusesAFileThatItsTrailerContradicts(String data, String message) {
    assertThatThrownBy(() -> controlled().rows(ebcdic(data))).hasMessageContaining(message);
  }

  @Test
  void holdsRejectsToACountOrAShare() {
    String data = ebcdic("1234?6789?");
    for (String limit : List.of("2", "20%")) {
      assertThat(Reader.of("01 R. 05 A PIC 9.", "max-rejects=" + limit, "split-size=3").rows(data))
          .hasSize(8);
    }
    for (String limit : List.of("1", "19.9%")) {
      assertThatThrownBy(
              () ->
                  Reader.of("01 R. 05 A PIC 9.", "max-rejects=" + limit, "split-size=3").rows(data))
          .hasMessageContainingAll("too many rejects", "record 5 (byte 4)");
    }
  }

  @Test
  void readsRejectsAgainWithAMendedCopybook() throws IOException {
    StringBuilder lines = new StringBuilder();
    for (Reject reject :
        Reader.of("01 R. 05 A PIC 99.", "max-rejects=9").read("F1D2 F3F4 F5D6").rejects()) {
      lines.append(RejectsFile.line("test.dat", reject)).append('\n');
    }
    assertThat(
            Reader.of("01 R. 05 A PIC S99.", "framing=rejects")
                .read(lines.toString().getBytes(UTF_8))
                .rows())
        .containsExactly("{'A':-12}", "{'A':-56}");
  }

  static void checkTypes(Reader reader, String hex) throws IOException {
    byte[] data = Reader.bytes(hex);
    Opener opener = Reader.opener(Map.of("t", data));
    Sources.checkRecordTypes(
        ReadPlan.of(reader.copybook(), reader.options()),
        new Source(Dataset.of(new FileEntry("t", data.length), opener), Framing.FIXED),
        opener);
  }

  @Test
  void stopsAtRecordTypesAndSuggestsRules() throws IOException {
    Reader reader =
        Reader.of("01 R. 05 K PIC X. 05 A. 10 P PIC S9(3) COMP-3. 05 B REDEFINES A. 10 Z PIC 99.");
    String data = "C1123C C2F1F2 C1456D C2F3F4";
    assertThatThrownBy(() -> checkTypes(reader, data))
        .hasMessageContainingAll("--when K=A:A", "--when K=B:B", "--all-overlays");
    assertThatThrownBy(
            () ->
                checkTypes(Reader.of("01 R. 05 A PIC XX. 05 B REDEFINES A PIC 9(4) COMP."), "C1C2"))
        .hasMessageContaining("record types");
    checkTypes(reader.with("all-overlays"), data);
    checkTypes(
        Reader.of("01 R. 05 D PIC 9(4). 05 P REDEFINES D. 10 Y PIC 99. 10 M PIC 99."), "F1F2F0F1");
  }
}
