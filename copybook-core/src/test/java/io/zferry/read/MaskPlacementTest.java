package io.zferry.read;

import static io.zferry.read.Reader.ebcdic;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.decode.Reject;
import io.zferry.masking.Masked;
import io.zferry.masking.RecordMasker;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The masker finds fields by itself, since the JCL step has no decoder. This holds it to the
 * decoder, on sound and damaged records. In each layout, the fields named P... are private.
 */
class MaskPlacementTest {
  private static final String SECRET = "7777777777";
  private static final String MASKED = "******7777";
  private static final String P = ebcdic(SECRET);
  private static final String SUM = "00012C";

  private record Shape(String entries, List<String> options, List<String> records) {}

  static Stream<Shape> shapes() {
    return Stream.of(
        new Shape(
            "01 R. 05 A PIC 9(3). 05 P1 PIC X(10). 05 S PIC S9(5) COMP-3. 05 P2 PIC X(10).",
            List.of(),
            List.of("F1F2F3" + P + SUM + P)),
        new Shape(
            "01 R. 05 N PIC 9. 05 T OCCURS 0 TO 3 DEPENDING ON N. 10 P1 PIC X(10). 10 S PIC S9(5) COMP-3. 05 P2 PIC X(10). 05 Z PIC 99.",
            List.of(),
            List.of("F0" + P + "F1F2", "F2" + P + SUM + P + SUM + P + "F1F2")),
        new Shape(
            "01 R. 05 N PIC 9 COMP. 05 T OCCURS 1 TO 2 DEPENDING ON N. 10 M PIC 9 COMP-3. 10 U PIC X OCCURS 0 TO 3 DEPENDING ON M. 10 P1 PIC X(10) OCCURS 2. 05 Z PIC 99.",
            List.of(),
            List.of(
                "0001" + "0F" + P + P + "F1F2",
                "0002" + "2FC1C2" + P + P + "1FC1" + P + P + "F1F2")),
        types(List.of()),
        types(List.of("split-tables")),
        new Shape(
            "01 R. 05 A. 10 P1 PIC X(10). 10 X PIC X(14). 05 B REDEFINES A. 10 F PIC X(10). 10 P2 PIC X(10). 10 D PIC 99. 10 E PIC 99. 05 Z PIC 9.",
            List.of("all-overlays"),
            List.of(P + P + "C1C2C3C4F1", P + P + "F1F2F3F4F1")),
        new Shape(
            "01 R. 05 V. 49 L PIC S9(4) COMP. 49 P1 PIC X(12). 05 Z PIC 99. 05 S PIC S9(5) COMP-3.",
            List.of(),
            List.of("000A" + P + "4040" + "F1F2" + SUM)),
        new Shape(
            "01 R. 05 V. 49 L PIC S9(4) COMP. 49 X PIC X(5). 05 P1 PIC X(10). 05 P2. 49 M PIC S9(4) COMP. 49 Y PIC X(12). 05 S PIC S9(5) COMP-3.",
            List.of("varchar=V", "varchar=P2", "unpadded"),
            List.of("0000" + P + "000A" + P + SUM, "0003C1C2C3" + P + "000A" + P + SUM)),
        new Shape(
            "01 R. 05 K PIC X. 05 J PIC X. 05 A. 10 X PIC 99. 10 P1 PIC X(10). 10 S PIC S9(5) COMP-3. 05 B REDEFINES A. 10 P2 PIC X(10). 10 Y PIC 999.",
            List.of("when=K=A,J=A:A", "when=K=A,J=B:B"),
            List.of("C1C1F1F2" + P + SUM, "C1C2" + P + "F1F2F3")),
        new Shape(
            "01 R. 05 Z PIC 99. 05 T OCCURS 0 TO 3 DEPENDING ON WS-N. 10 P1 PIC X(10). 10 S PIC S9(5) COMP-3.",
            List.of(),
            List.of("F1F2" + P + SUM, "F1F2" + P + SUM + P + SUM)),
        new Shape(
            "01 R. 05 LL PIC 9(4) COMP. 05 ZZ PIC XX. 05 A PIC 9(3). 05 P1 PIC X(10). 05 S PIC S9(5) COMP-3.",
            List.of("keep-rdw"),
            List.of("F1F2F3" + P + SUM)));
  }

  private static Shape types(List<String> more) {
    return new Shape(
        "01 R. 05 K PIC X. 05 A. 10 X PIC 99. 10 P1 PIC X(10). 10 S PIC S9(5) COMP-3. 05 B REDEFINES A. 10 P2 PIC X(10). 10 Y PIC 999. 05 C REDEFINES A PIC X(5).",
        Stream.concat(Stream.of("when=K=A:A", "when=K=B:B", "when=K=C:C"), more.stream()).toList(),
        List.of("C1F1F2" + P + SUM, "C2" + P + "F1F2F3", "C3" + ebcdic("PLAIN")));
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void maskChangesThePrivateValuesAndNothingElse(Shape shape) {
    byte[] data = framed(shape.records.stream().map(Reader::bytes).toList());
    List<List<String>> expected =
        reader(shape).read(data).tables().stream()
            .map(rows -> rows.stream().map(row -> row.replace(SECRET, MASKED)).toList())
            .toList();
    Reader.Result masked = reader(shape).with("mask=P*=last4").read(data);
    assertThat(masked.rejects()).isEmpty();
    assertThat(masked.tables().toString()).contains(MASKED).doesNotContain("77777");
    if (!shape.options.contains("all-overlays")) {
      assertThat(masked.tables()).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void recordsMaskedOnTheHostGiveTheSameRows(Shape shape) {
    for (String option : List.of("omit=P*", "mask=P*=redact", "mask=P*=last4")) {
      Reader reader = reader(shape).with(option);
      ReadPlan plan = ReadPlan.of(reader.copybook(), reader.options());
      RecordMasker masker =
          new RecordMasker(
              plan.layout(), plan.options(), false, RecordMasker.Work.SHIP, Masked.NOTHING);
      List<byte[]> placed = new ArrayList<>();
      List<byte[]> shipped = new ArrayList<>();
      List<byte[]> refused = new ArrayList<>();
      for (byte[] record : damaged(shape)) {
        byte[] copy = shape.options.contains("keep-rdw") ? framed(List.of(record)) : record.clone();
        if (masker.mask(RecordMasker.Role.DATA, copy, 0, copy.length) == null) {
          placed.add(record);
          shipped.add(Arrays.copyOfRange(copy, copy.length - record.length, copy.length));
        } else {
          refused.add(record);
        }
      }
      Reader inCloud =
          new Reader(
              reader.copybook(),
              Masked.by(plan.layout(), plan.options()).recordedIn(plan.options()));
      assertThat(placed).hasSizeGreaterThan(50);
      assertThat(inCloud.read(framed(shipped)).tables())
          .as(option)
          .isEqualTo(reader.read(framed(placed)).tables());
      assertThat(reader.read(framed(refused)).tables())
          .as("rows of records that the host refuses, with " + option)
          .allMatch(List::isEmpty);
    }
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void noRejectHoldsAPrivateValue(Shape shape) {
    for (String option : List.of("omit=P*", "mask=P*=last4")) {
      assertThat(reader(shape).with(option).read(framed(damaged(shape))).rejects())
          .isNotEmpty()
          .allSatisfy(
              reject ->
                  assertThat(RejectsFile.line("", reject))
                      .doesNotContain("F7".repeat(SECRET.length()), SECRET));
    }
  }

  /** The JCL step refuses both options, since its records have lengths of their own. */
  @ParameterizedTest
  @CsvSource({"length-field=L, ISO-8859-1, ''", "framing=lines, UTF-8, '\n'"})
  void fieldsArePlacedInFilesThatOnlyTheDecoderReads(String option, String page, String end) {
    byte[] data =
        ("19ééé" + SECRET + "1234" + end + "19üü " + SECRET + "12x4" + end)
            .getBytes(Charset.forName(page));

    Reader.Result read =
        Reader.of(
                "01 R. 05 L PIC 99. 05 A PIC XXX. 05 P1 PIC X(10). 05 N PIC 99. 05 M PIC 99.",
                option,
                "encoding=" + page,
                "mask=P1=last4",
                "max-rejects=1")
            .read(data);

    assertThat(read.rows())
        .containsExactly("{'L':19,'A':'ééé','P1':'" + MASKED + "','N':12,'M':34}");
    assertThat(read.rejects())
        .singleElement()
        .extracting(Reject::hex)
        .isEqualTo("3139FCFC20" + "2A".repeat(6) + "37".repeat(4) + "31327834");
  }

  private static Reader reader(Shape shape) {
    return Reader.of(shape.entries, "framing=rdw", "max-rejects=100%")
        .with(shape.options.toArray(String[]::new));
  }

  /** Sound records, and ones with a byte changed, cut short, or with bytes put in. */
  private static List<byte[]> damaged(Shape shape) {
    Random random = new Random(1);
    List<byte[]> records = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      String hex = shape.records.get(i % shape.records.size());
      int at = 2 * random.nextInt(hex.length() / 2);
      String other =
          List.of("00", "40", "F0", "F1", "F3", "C1", "C2", "1F", "FF").get(random.nextInt(9));
      records.add(
          Reader.bytes(
              switch (random.nextInt(5)) {
                case 0 -> hex;
                case 1 -> hex.substring(0, at);
                case 2 ->
                    hex.substring(0, at) + other.repeat(1 + random.nextInt(12)) + hex.substring(at);
                default -> hex.substring(0, at) + other + hex.substring(at + 2);
              }));
    }
    return records;
  }

  private static byte[] framed(List<byte[]> records) {
    ByteBuffer file =
        ByteBuffer.allocate(records.stream().mapToInt(record -> record.length + 4).sum());
    records.forEach(record -> file.putInt((record.length + 4) << 16).put(record));
    return file.array();
  }
}
