package io.zferry.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.StructColumn;
import io.zferry.copybook.Copybook;
import io.zferry.decode.Reject;
import io.zferry.files.FileEntry;
import io.zferry.options.ReadOptions;
import io.zferry.options.WriteOptions;
import io.zferry.read.Dataset;
import io.zferry.read.Opener;
import io.zferry.read.Range;
import io.zferry.read.RangeReader;
import io.zferry.read.ReadPlan;
import io.zferry.read.RowSink;
import io.zferry.read.Source;
import io.zferry.read.Sources;
import io.zferry.text.JsonLinesWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What can be read is written back, byte for byte. */
class WriteBackTest {
  private static final String VARCHARS =
      "05 N PIC 9. 05 T OCCURS 0 TO 2 DEPENDING ON N. 10 V. 49 L PIC S9(4) COMP. 49 X PIC X(5). 10 FILLER PIC X. 05 Z PIC 9.";
  private static final String TYPES =
      "05 K PIC X. 05 S PIC X. 05 A PIC XX. 05 B REDEFINES A PIC S999 COMP-3.";

  private static final String RDW = "05 LL PIC S9(4) COMP. 05 FILLER PIC XX. 05 A PIC X(4).";
  private static final String LENGTH = "05 K PIC X. 05 L PIC 9. 05 A PIC X(3).";
  private static final String TOWN = "05 A PIC X(3). 05 N PIC 9.";

  static Stream<Arguments> datasets() {
    return Stream.of(
        Arguments.of(
            "05 Q PIC S9(4) COMP.", "blank-binary=null", "4040 0001", "{'Q':null} {'Q':1}"),
        Arguments.of(
            "05 Q PIC S9(9) COMP-5. 05 F COMP-2.",
            "byte-order=little floats=ieee encoding=ascii",
            "90EEFEFF 000000000000F83F",
            "{'Q':-70000,'F':1.5}"),
        Arguments.of(
            VARCHARS,
            "varchar=V unpadded=true recfm=VB",
            "000F0000 F2 0003C1C2C3 40 0000 40 F7 00060000 F0 F8",
            "{'N':2,'T':[{'V':'ABC'},{'V':''}],'Z':7} {'N':0,'T':[],'Z':8}"),
        Arguments.of(
            "05 V. 49 L PIC S9(4) COMP. 49 X PIC X(3). 05 Z PIC 9.",
            "varchar=V unpadded=true recfm=FB",
            "0001C1F74040 0003C1C2C3F8",
            "{'V':'A','Z':7} {'V':'ABC','Z':8}"),
        Arguments.of(
            TYPES,
            "when=K=A:A when=K=A,S=Y:B when=K=B,S=*:B",
            "C1E7C1C2 C1E8012C C2E7003D",
            "{'K':'A','S':'X','A':'AB','B':null} {'K':'A','S':'Y','A':null,'B':12} {'K':'B','S':'X','A':null,'B':-3}"),
        Arguments.of(
            TYPES,
            "when=K=,,S='=':A when=K=B,S=Y:B omit=K omit=S",
            "6B7EC1C2 C2E8012C",
            "{'A':'AB','B':null} {'A':null,'B':12}"),
        Arguments.of(
            "05 K PIC 9. 05 T PIC 99 OCCURS 0 TO 3 DEPENDING ON WS-N.",
            "recfm=VB",
            "00090000 F1F0F1F0F2 00050000 F2",
            "{'K':1,'T':[{'T':1},{'T':2}]} {'K':2,'T':[]}"),
        Arguments.of(
            "05 B SQL TYPE IS BINARY (2). 05 C USAGE IS SQL TYPE IS CLOB(3). 05 V SQL TYPE VARBINARY(2).",
            "framing=fixed",
            "00FF 00000002C1C240 0002C140",
            "{'B':'AP8=','C':'AB','V':'wUA='}"));
  }

  static Stream<Arguments> framings() {
    return Stream.of(
        Arguments.of(
            RDW,
            "keep-rdw=true",
            "00060000C1C2 00090000C1C2404040",
            "{'LL':6,'A':'AB'} {'LL':9,'A':'AB'}"),
        Arguments.of(
            RDW, "keep-rdw=true framing=rdw-exclusive", "00020000C1C2", "{'LL':2,'A':'AB'}"),
        Arguments.of(
            RDW,
            "keep-rdw=true framing=bdw",
            "000F0000 00060000C1C2 00050000C1",
            "{'LL':6,'A':'AB'} {'LL':5,'A':'A'}"),
        Arguments.of(RDW, "keep-rdw=true framing=zowe omit=LL", "00000004C1C24040", "{'A':'AB'}"),
        Arguments.of(
            "05 A PIC X(3).",
            "framing=rdw-exclusive",
            "00030000C1C2C3 00030000C14040",
            "{'A':'ABC'} {'A':'A'}"),
        Arguments.of(
            LENGTH,
            "length-field=L",
            "C1F3C2 C1F7C240404040 C1F2",
            "{'K':'A','L':3,'A':'B'} {'K':'A','L':7,'A':'B'} {'K':'A','L':2,'A':''}"),
        Arguments.of(LENGTH, "length-field=L+2 omit=L", "C1F3C24040", "{'K':'A','A':'B'}"),
        Arguments.of(LENGTH, "length-field=L+-4", "C1F7C2", "{'K':'A','L':7,'A':'B'}"),
        Arguments.of(
            "05 L PIC 9. 05 T PIC 9 OCCURS 0 TO 3 DEPENDING ON WS-N.",
            "length-field=L",
            "F2F7 F1",
            "{'L':2,'T':[{'T':7}]} {'L':1,'T':[]}"),
        Arguments.of(
            TOWN,
            "framing=lines encoding=utf-8",
            "C3A9C3A9E282AC 37 0A 612020 38 0A",
            "{'A':'éé€','N':7} {'A':'a','N':8}"),
        Arguments.of(
            TOWN, "encoding=utf-8 host-encoding=870", "C581C3B364 37 0A", "{'A':'Łód','N':7}"),
        Arguments.of(
            TOWN, "encoding=utf-8 host-encoding=utf-8", "C3A961 37 0A", "{'A':'éa','N':7}"),
        Arguments.of(
            "05 A PIC X(6). 05 N PIC 9.",
            "encoding=utf-8 host-encoding=939",
            "E697A5E69CAC 37 0A",
            "{'A':'日本','N':7}"));
  }

  @ParameterizedTest
  @MethodSource({"datasets", "framings"})
  void readsAndWritesBack(String entries, String options, String hex, String rows)
      throws IOException {
    byte[] data = HexFormat.of().parseHex(hex.replace(" ", ""));
    ReadOptions reading = Exported.options(options.split(" "));
    assertThat(read(Exported.copybook(entries), reading, data)).isEqualTo(rows);

    WritePlan plan = WritePlan.of(Exported.copybook(entries), reading, WriteOptions.DEFAULTS);
    Exported exported = Exported.of(plan, rows.replace("} {", "}\n{"));
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    try (RecordOutput out = new RecordOutput(plan, written)) {
      for (byte[] record : exported.records()) {
        out.record(record, 0, record.length);
      }
    }
    assertThat(exported.rejects()).isEmpty();
    assertThat(written.toByteArray()).inHexadecimal().isEqualTo(data);
  }

  private static String read(Copybook copybook, ReadOptions options, byte[] data)
      throws IOException {
    ReadPlan plan = ReadPlan.of(copybook, options);
    Opener opener = (file, position) -> new ByteArrayInputStream(data, (int) position, data.length);
    Source source =
        Sources.examine(plan, Dataset.of(new FileEntry("a.dat", data.length), opener), opener);
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    try (BatchWriter out = new JsonLinesWriter(plan.schemas().get(0), json)) {
      RowSink sink =
          new RowSink() {
            @Override
            public void rows(int table, StructColumn batch) throws IOException {
              out.write(batch);
            }

            @Override
            public void reject(Reject reject) {
              throw new AssertionError(reject.describe().text());
            }
          };
      assertThat(
              RangeReader.read(
                      plan, source, Range.whole(List.of(source)).get(0), null, opener, sink)
                  .fault())
          .isNull();
    }
    return json.toString(UTF_8).strip().replace('"', '\'').replace('\n', ' ');
  }

  @Test
  void aCounterOutsideTheRecordNeedsRecordsWithLengths() {
    String entries = "05 T PIC 99 OCCURS 0 TO 3 DEPENDING ON WS-N.";
    assertThatThrownBy(() -> Exported.plan(entries, "recfm=FB")).hasMessageContaining("WS-N");
    assertThatThrownBy(
            () ->
                read(
                    Exported.copybook(entries),
                    ReadOptions.DEFAULTS,
                    new byte[] {-15, -15, 64, 64, 64, 64}))
        .hasMessageContaining("not a field of the record");
    assertThatThrownBy(() -> Exported.plan(entries + " 05 Z PIC X."))
        .hasMessageContaining("its counter WS-N");
  }

  @Test
  void aSelectorThatSlidesIsNeverReadAtAFixedOffset() {
    Copybook copybook = Exported.copybook("05 V. 49 L PIC S9(4) COMP. 49 X PIC X(3). " + TYPES);
    assertThatThrownBy(
            () ->
                copybook.layout(
                    Exported.options(
                        "varchar=V", "unpadded=true", "when=K=A:A", "split-tables=true")))
        .hasMessageContaining("fixed offset");
  }

  @Test
  void aRowThatStatesTooShortALengthIsNotCut() throws IOException {
    Exported exported =
        Exported.of(
            Exported.plan(LENGTH, "length-field=L"),
            "{'K':'A','L':3,'A':'BC'}\n{'K':'A','L':1,'A':''}\n{'K':'A','L':0,'A':'BC'}");

    assertThat(exported.rejects()).hasSize(2);
    assertThat(exported.records()).containsExactly(HexFormat.of().parseHex("C1F5C2C340"));
  }
}
