package io.zferry.zos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.RawDataset;
import io.zferry.schema.ColumnSpec;
import io.zferry.testkit.Fault;
import io.zferry.testkit.storage.StorageService;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShippingTest extends StepHarness {
  @ParameterizedTest
  @ValueSource(strings = {"GZIP=NO", "GZIP"})
  void fixedRecordsReachTheTableInOrder(String gzip) throws Exception {
    List<String> records = infile(1, 1000);

    load(0, gzip);

    assertThat(rows()).isEqualTo(records);
    assertThat(parts()).hasSize(10);
    assertThat(spool())
        .contains("Records written 1,000", "Total of AMOUNT 1234.50", "Return code 0");
  }

  @Test
  void checksumIsTheStandardCrc32cAndCrc32() throws Exception {
    text("COPYBOOK", "       01 DIGITS PIC X(9).");
    binary("INFILE", "F", "9", "123456789".getBytes(UTF_8));

    load(0, "ACTION=SHIP");

    assertThat(lastManifest().dataset().checksum()).isEqualTo("e3069283" + "cbf43926");
    assertThat(dataflow.launches()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"VB, 84, RDW", "V, 84, RDW", "VBS, 84, ZOWE", "U, 0, ZOWE"})
  void variableRecordsKeepTheirLengthsAndEmptyOnesAreNotTheEnd(
      String recfm, String lrecl, Framing framing) throws Exception {
    binary(
        "INFILE",
        recfm,
        lrecl,
        HexFormat.of().parseHex("00060000c1c2" + "00040000" + "00050000c3"));

    load(0);

    assertThat(rows()).containsExactly("c1c2", "", "c3");
    assertThat(lastManifest().options().get(ReadOption.FRAMING)).contains(framing);
  }

  @Test
  void spannedRecordLongerThanAnRdwOrAPartArrivesWhole() throws Exception {
    String segment = "c1".repeat(30_000);
    binary(
        "INFILE",
        "VBS",
        "X",
        HexFormat.of()
            .parseHex(
                "75340100" + segment + "75340300" + segment + "75340200" + segment + "00050000c2"));

    load(0);

    assertThat(rows()).containsExactly(segment.repeat(3), "c2");
  }

  @Test
  void concatenatedGenerationsAreOneDataset() throws Exception {
    List<String> first = infile(1, 150);
    Path older = Files.move(folder.resolve("INFILE"), folder.resolve("OLDER"));
    List<String> second = infile(2, 70);
    set("INFILE", older + File.pathSeparator + folder.resolve("INFILE"));
    set("INFILE_DSN", "PROD.LEDGER.G0007V00(-1)");

    load(0);

    assertThat(rows()).isEqualTo(both(first, second));
    assertThat(lastManifest().dataset().name()).isEqualTo("PROD.LEDGER.G0007V00");
  }

  @Test
  void manifestCarriesAnUnloadsDdlAndCodePage() throws Exception {
    infile(1, 5);
    Files.writeString(
        Files.createDirectory(folder.resolve("SYSLIB")).resolve("LEDGER"),
        "CREATE TABLE LEDGER (NAME CHAR(6), AMOUNT DECIMAL(7,2));",
        UTF_8);
    set("SYSLIB", folder.resolve("SYSLIB").toString());
    text(
        "COPYBOOK",
        "LOAD DATA EBCDIC CCSID(00273,00000,00000) INTO TABLE LEDGER",
        " (NAME POSITION(1:6) CHAR(6), AMOUNT POSITION(7:10) DECIMAL)");

    load(0, "DDL=LEDGER");

    Manifest manifest = lastManifest();
    assertThat(manifest.options().encoding().name()).isEqualTo("IBM273");
    assertThat(manifest.copybook().layout(manifest.options()).tables().get(0).schema().columns())
        .extracting(column -> column.type().scale())
        .containsExactly(0, 2);
  }

  @Test
  void manifestCarriesMembersOptionsAndTarget() throws Exception {
    infile(1, 5);
    set("INFILE_DSN", "PROD.LIB(MONDAY)");
    Files.writeString(
        Files.createDirectory(folder.resolve("SYSLIB")).resolve("NAMES"),
        "          05 NAME PIC X(6).",
        UTF_8);
    Files.writeString(
        Files.createDirectory(folder.resolve("PROD.COPY")).resolve("SUMS"),
        "          05 AMOUNT PIC S9(7) COMP-3.",
        UTF_8);
    set("SYSLIB", folder.resolve("SYSLIB").toString());
    set("CATALOG", folder.toString());
    text("COPYBOOK", "       01 REC.", "          COPY NAMES.", "          COPY SUMS.");

    load(
        0,
        "COPY-PATH=PROD.COPY",
        "ENCODING=273",
        "RENAME=NAME=holder",
        "STATS-TABLE=Other:ops.runs",
        "CLUSTER-BY=holder, AMOUNT",
        "MAX-WORKERS=3");

    Manifest manifest = lastManifest();
    assertThat(manifest.dataset().name()).isEqualTo("PROD.LIB(MONDAY)");
    assertThat(manifest.options().encoding().name()).isEqualTo("IBM273");
    assertThat(manifest.copybook().layout(manifest.options()).tables().get(0).schema().columns())
        .extracting(ColumnSpec::name)
        .containsExactly("holder", "AMOUNT");
    assertThat(manifest.target().statsTable()).isEqualTo("other.ops.runs");
    assertThat(manifest.target().table().clusterBy()).containsExactly("holder", "AMOUNT");
    assertThat(dataflow.launches().get(0).environment().get("maxWorkers").getAsInt()).isEqualTo(3);
  }

  @Test
  void statementsAreReadInTheirOwnCodePage() throws Exception {
    infile(1, 5);
    text(
        "COPYBOOK",
        "       01 A.",
        "          05 KIND PIC X.",
        "          05 FILLER PIC X(9).",
        "       01 B PIC X(10).");
    load(12, "ENCODING=273", "WHEN=KIND=Ä:A");
    assertThat(spool()).contains("COPYBOOK-ENCODING");

    // A German terminal stores its A umlaut as X'4A', which is the cent sign in page 1047.
    load(0, "ENCODING=273", "COPYBOOK-ENCODING=273", "WHEN=KIND=¢:A");

    assertThat(lastManifest().options().settings())
        .contains(new ReadOptions.Setting("when", "KIND=Ä:A"));
  }

  @ParameterizedTest
  @CsvSource({
    "FB, 8, 'There is no room for AMOUNT'",
    "VB, 12, 'There is no room for AMOUNT'",
    "FB, 20, '50 of the first 50 records have data past'"
  })
  void wrongCopybookIsRefusedBeforeAnyRequest(String recfm, String lrecl, String cause)
      throws Exception {
    infile(1, 100);
    set("INFILE_RECFM", recfm);
    set("INFILE_LRECL", lrecl);

    load(12);

    assertThat(spool()).contains("describes 10 bytes", "LRECL=" + lrecl, cause);
    assertThat(server.requests()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "05 N PIC 9(4). 05 T PIC X(20).",
        "05 N PIC 9. 05 T PIC 9(5) OCCURS 0 TO 9 DEPENDING ON N."
      })
  void recordsThatMayBeShorterThanTheLayoutAreShipped(String items) throws Exception {
    List<String> records = infile(1, 5);
    text("COPYBOOK", "       01 REC.", "           " + items);

    load(0);

    assertThat(rows()).isEqualTo(records);
  }

  @Test
  void outputStopsAtAFolderWhichCannotBeAppendedTo() throws Exception {
    List<String> records = infile(1, 5);

    assertThat(run("OUTPUT=gs://landing/orc/", "MODE=APPEND")).isEqualTo(12);
    assertThat(run("OUTPUT=gs://landing/orc/", "MODE=REPLACE")).isZero();

    assertThat(lastManifest().target().folder().replace()).isTrue();
    assertThat(pipeline.tables).isEqualTo(Map.of("gs://landing/orc", records));
  }

  @ParameterizedTest
  @CsvSource({
    "LRECL=80, unlike what the statements say",
    "FRAMING=bdw, leave FRAMING out",
    "BATCH=NIGHT, it needs ACTION=STAGE",
    "COPY-PATH=/u/copy, must be the name of a library",
    "TRUST=/none/ca.der, /none/ca.der cannot be read",
    "PROXY=127.0.0.1:65536, there is no such port",
    "PART-SIZE=999M, do not fit the heap",
    "TLS-CIPHERS=ROT13, this Java has no ROT13",
    "TLS-PROVIDER=NONESUCH, has no provider NONESUCH",
    "STAGING=gs://Landing, in small letters"
  })
  void statementThatCannotBeHonouredIsRefusedBeforeAnyRequest(String statement, String cause)
      throws Exception {
    infile(1, 5);

    load(12, statement);

    assertThat(spool()).contains(cause);
    assertThat(server.requests()).isEmpty();
  }

  @Test
  void dummyInputNeverEmptiesTheTable() throws Exception {
    set("INFILE", "DUMMY");

    load(12, "MODE=REPLACE");

    assertThat(spool()).contains("DD INFILE is missing or DUMMY");
  }

  @Test
  void readErrorLeavesNoManifest() throws Exception {
    binary("INFILE", "FB", "10", new byte[5005]);

    load(8);

    assertThat(spool()).contains("PROD.LEDGER (DD INFILE), record 501 cannot be read");
    assertThat(storage.list(RAW)).noneMatch(uri -> uri.endsWith(Manifest.SUFFIX));
  }

  @Test
  @DisabledIfEnvironmentVariable(named = StorageService.EXTERNAL, matches = ".+")
  void largePartSurvivesADamagedByteAndLostConnections() throws Exception {
    byte[] bytes = new byte[6_000_000];
    new Random(1).nextBytes(bytes);
    text("COPYBOOK", "       01 REC PIC X(30000).");
    binary("INFILE", "FB", "30000", bytes);
    storage.faults().corrupt(2);
    server.faults().once("/upload", Fault.RESET).once("/upload", Fault.LOST_REPLY);

    load(0, "ACTION=SHIP", "PART-SIZE=8M");

    assertThat(Arrays.equals(storage.read(parts().get(0)), bytes)).isTrue();
    assertThat(server.requests()).filteredOn(call -> call.contains("/upload")).hasSize(5);
  }

  @Test
  void laterPiecesAreJoinedIntoLongerParts() throws Exception {
    List<String> records = infile(1, 102 * (256 + 32 + 32 + 5));
    load(0);

    RawDataset dataset = lastManifest().dataset();
    CRC32C whole = new CRC32C();
    whole.update(Files.readAllBytes(folder.resolve("INFILE")));
    assertThat(rows()).isEqualTo(records);
    assertThat(dataset.checksum()).startsWith(HexFormat.of().toHexDigits((int) whole.getValue()));
    assertThat(dataset.parts().stream().skip(255).map(part -> part.bytes() / 1020))
        .containsExactly(1L, 32L, 32L, 5L);
    assertThat(parts()).hasSize(259);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {data: A.B, copybook: C, table: d.t, region: us-east1} | region is the same for a whole job
          {data: [A.B, A.C], copybook: C} | data takes one value
          {data: A.B} | needs data and copybook
          {data: A.B, copybook: C} | has no BigQuery dataset
          """)
  void jobFileThatCannotBeHonouredIsRefusedBeforeAnyRequest(String entry, String cause)
      throws Exception {
    text("JOBFILE", "datasets:", "  ledger: " + entry);
    assertThat(run()).isEqualTo(12);
    assertThat(spool()).contains(cause);
    assertThat(server.requests()).isEmpty();
  }

  @Test
  void infileIsNeverIgnored() throws Exception {
    infile(1, 5);
    assertThat(run("ACTION=LOAD-BATCH", "BATCH=NIGHT")).isEqualTo(12);
    assertThat(spool()).contains("does not read INFILE");
    text("JOBFILE", "datasets:", "  ledger: {data: A.B, copybook: C, table: d.t}");
    assertThat(run()).isEqualTo(12);
    assertThat(spool()).contains("takes no INFILE");
  }

  @Test
  void wrongFileOnASmallDdIsNamed() throws Exception {
    infile(1, 5);
    text("CERTS", "no certificate");
    load(12, "TRUST=" + folder.resolve("CERTS"));
    assertThat(spool()).contains("Does TRUST name a file of certificates?");
    binary("COPYBOOK", "FB", "32000", new byte[32_000 * 600]);
    load(12);
    assertThat(spool()).contains("Is it the right dataset?");
  }

  @Test
  void infileThatCannotBeOpenedIsNamed() throws Exception {
    infile(1, 5);
    set("INFILE_SYSOUT", "A");
    load(12);
    assertThat(spool()).contains("INFILE", "cannot be opened");
  }
}
