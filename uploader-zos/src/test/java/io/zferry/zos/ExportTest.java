package io.zferry.zos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.zferry.error.ZferryException;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.run.json.StoredJson;
import io.zferry.run.manifest.ExportOutcome;
import io.zferry.run.manifest.ExportRequest;
import io.zferry.run.manifest.RawDataset;
import io.zferry.testkit.dataflow.Launch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The way down, with a scripted job. */
class ExportTest extends StepHarness {
  private static final byte[] OLD = "old record".getBytes(UTF_8);

  private final List<byte[]> chunks = new ArrayList<>();
  private final List<RawDataset.Part> stated = new ArrayList<>();
  private Supplier<ExportOutcome> outcome = () -> written(records(), 0);
  private ExportRequest request;

  @BeforeEach
  void allocateOutput() throws IOException {
    text("QUERY", "SELECT name, amount", "FROM books.ledger ORDER BY name");
    binary("OUTFILE", "FB", "10", OLD);
    exporter = this::export;
  }

  private void export(Launch launch) {
    assertThat(launch.template()).isEqualTo("gs://landing/export.json");
    request = pipeline.read(ExportRequest.class, launch.parameters().get(ExportRequest.PARAMETER));
    for (int i = 0; i < chunks.size(); i++) {
      storage.write(stated.get(i).beside(request.outcome()), chunks.get(i));
    }
    storage.write(request.outcome(), StoredJson.write(outcome.get()));
  }

  private ExportOutcome written(long rows, long rejected) {
    return ExportOutcome.of(
        new ExportOutcome.Written(
            rows, rejected, rejected > 0 ? "gs://landing/rejects" : null, stated, null));
  }

  private long records() {
    return stated.stream().mapToLong(RawDataset.Part::records).sum();
  }

  private byte[] part(byte[] bytes, long records, boolean gzip) throws IOException {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = gzip ? new GZIPOutputStream(stored) : stored) {
      out.write(bytes);
    }
    chunks.add(stored.toByteArray());
    stated.add(
        new RawDataset.Part(
            "parts/" + stated.size(),
            gzip,
            bytes.length,
            records,
            HexFormat.of().toHexDigits((int) checksum.getValue())));
    return bytes;
  }

  private byte[] fixedPart(int records, boolean gzip) throws IOException {
    byte[] bytes = new byte[records * 10];
    new Random(stated.size()).nextBytes(bytes);
    return part(bytes, records, gzip);
  }

  private void step(int returnCode, String... statements) throws Exception {
    List<String> all =
        both(
            List.of("ACTION=EXPORT", "EXPORT-TEMPLATE=gs://landing/export.json"),
            List.of(statements));
    assertThat(run(all.toArray(String[]::new))).as(spool()).isEqualTo(returnCode);
  }

  private byte[] outfile() throws IOException {
    return Files.readAllBytes(folder.resolve("OUTFILE"));
  }

  @Test
  void writesThePartsInOrderThroughPassingFaults() throws Exception {
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    expected.write(fixedPart(500_000, false));
    expected.write(fixedPart(0, false));
    for (int i = 0; i < 10; i++) {
      expected.write(fixedPart(7, i % 2 == 0));
    }
    server.faults().randomly(3, 0.15);
    step(0, "BY-POSITION", "ENCODING=273");
    assertThat(outfile()).isEqualTo(expected.toByteArray());
    assertThat(spool()).contains("Records written 500,070");
    assertThat(request.query()).isEqualTo("SELECT name, amount\nFROM books.ledger ORDER BY name");
    assertThat(request.byPosition()).isTrue();
    assertThat(request.truncate()).isFalse();
    assertThat(request.options().encoding().name()).isEqualTo("IBM273");
    assertThat(request.options().get(ReadOption.LRECL)).contains(10);
  }

  @Test
  void variableRecordsKeepTheirLengths() throws Exception {
    binary("OUTFILE", "VB", "14", new byte[0]);
    byte[] records =
        part(
            HexFormat.of().parseHex("00060000c1c2" + "00040000" + "000e0000" + "f1".repeat(10)),
            3,
            false);
    step(0);
    assertThat(outfile()).isEqualTo(records);
    assertThat(request.options().get(ReadOption.FRAMING)).contains(Framing.RDW);
  }

  @Test
  void noRowsEmptyTheDataset() throws Exception {
    step(0);
    assertThat(outfile()).isEmpty();
  }

  @Test
  void rejectsEndWithFour() throws Exception {
    fixedPart(3, false);
    outcome = () -> written(5, 2);
    step(4, "MAX-REJECTS=2");
    assertThat(spool()).contains("Rows rejected 2", "gs://landing/rejects");
  }

  @ParameterizedTest
  @ValueSource(strings = {"flipped", "short", "long", "missing", "miscounted", "cut gzip"})
  void damagedPartNeverEndsWell(String damage) throws Exception {
    fixedPart(4, false);
    byte[] bytes = fixedPart(4, damage.equals("cut gzip"));
    switch (damage) {
      case "flipped" -> chunks.get(1)[17] ^= 1;
      case "short" -> chunks.set(1, Arrays.copyOf(bytes, 30));
      case "long" -> chunks.set(1, Arrays.copyOf(bytes, 50));
      case "missing" -> chunks.remove(1);
      case "cut gzip" -> chunks.set(1, Arrays.copyOf(chunks.get(1), chunks.get(1).length - 5));
      default ->
          stated.set(1, new RawDataset.Part("parts/1", false, 40, 5, stated.get(1).crc32c()));
    }
    step(16);
    assertThat(spool()).contains("parts/1", "is incomplete").doesNotContain("WRITTEN");
  }

  @Test
  void recordLongerThanTheLreclIsRefused() throws Exception {
    binary("OUTFILE", "VB", "14", new byte[0]);
    part(HexFormat.of().parseHex("000f0000" + "f1".repeat(11)), 1, false);
    step(16);
    assertThat(spool()).contains("is not valid for LRECL=14");
  }

  @Test
  void jobThatFailsOrLosesRowsLeavesTheOldRecords() throws Exception {
    fixedPart(3, false);
    outcome = () -> ExportOutcome.failed(ZferryException.data("row 2: AMOUNT is too large."));
    step(8);
    assertThat(spool()).contains("row 2: AMOUNT is too large. OUTFILE was not written.");
    outcome = () -> written(4, 0);
    step(16);
    assertThat(spool()).contains("gave 4 rows, but the job wrote 3");
    outcome =
        () -> {
          throw new IllegalStateException("the worker died");
        };
    step(16);
    assertThat(spool()).contains("left no result", "the worker died");
    assertThat(outfile()).isEqualTo(OLD);
  }

  @Test
  void fullVolumeFoundAtCloseEndsWithTwelve() throws Exception {
    assumeTrue(Files.isWritable(Path.of("/dev/full")));
    set("OUTFILE", "/dev/full");
    fixedPart(3, false);
    step(12);
    assertThat(spool()).contains("Writing failed", "is incomplete");
  }

  @Test
  void sysoutTakesItsAttributesFromTheDd() throws Exception {
    set("OUTFILE_SYSOUT", "A");
    byte[] records = fixedPart(3, false);
    step(12, "RECFM=FB", "LRECL=20");
    assertThat(spool()).contains("but the statements say");
    assertThat(dataflow.launches()).isEmpty();
    step(0);
    assertThat(outfile()).isEqualTo(records);
  }

  @Test
  void newMemberTakesItsAttributesFromItsLibrary() throws Exception {
    Path member = Files.createDirectory(folder.resolve("PROD.LIB")).resolve("NEW");
    System.clearProperty("OUTFILE_RECFM");
    System.clearProperty("OUTFILE_LRECL");
    set("CATALOG", folder.toString());
    set("OUTFILE", member.toString());
    set("OUTFILE_DSN", "PROD.LIB(NEW)");
    byte[] records = fixedPart(3, false);
    step(12);
    assertThat(spool()).contains("Code RECFM and LRECL on the DD");
    set("PROD_LIB_LRECL", "10");
    step(0);
    assertThat(member).hasBinaryContent(records);
  }

  @Test
  void sequenceNumbersAreNoPartOfTheQuery() throws Exception {
    text(
        "QUERY",
        "SELECT *" + " ".repeat(64) + "00000100",
        "FROM b.t" + " ".repeat(64) + "00000200");
    step(0);
    assertThat(request.query()).isEqualTo("SELECT *\nFROM b.t");
  }

  @Test
  void wrongSetUpLaunchesNothing() throws Exception {
    step(12, "TABLE=books.ledger");
    step(12, "LRECL=11");
    step(12, "WHEN=NOSUCH=1:REC");
    assertThat(run("TABLE=books.ledger", "TRUNCATE")).isEqualTo(12);
    assertThat(spool()).contains("it needs ACTION=EXPORT");
    text("QUERY", "");
    step(12);
    set("OUTFILE", "DUMMY");
    step(12);
    assertThat(dataflow.launches()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          U | ENCODING=037 | needs fixed or variable records
          FB | FRAMING=rdw | The record format of OUTFILE decides it
          """)
  void outputThatCannotBeFilledKeepsItsRecords(String recfm, String statement, String cause)
      throws Exception {
    binary("OUTFILE", recfm, "10", OLD);
    assertThat(run("ACTION=EXPORT", "EXPORT-TEMPLATE=gs://landing/export.json", statement))
        .isEqualTo(12);
    assertThat(spool()).contains(cause);
    assertThat(folder.resolve("OUTFILE")).hasBinaryContent(OLD);
  }

  @Test
  void outputThatCannotBeOpenedIsNamed() throws Exception {
    set("OUTFILE", folder.resolve("none/OUTFILE").toString());
    assertThat(run("ACTION=EXPORT", "EXPORT-TEMPLATE=gs://landing/export.json")).isEqualTo(12);
    assertThat(spool()).contains("cannot be opened for output");
  }
}
