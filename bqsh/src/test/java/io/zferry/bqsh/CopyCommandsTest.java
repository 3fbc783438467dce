package io.zferry.bqsh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyCommandsTest extends Site {
  @Test
  void scpCopiesTextAndLibraries() throws Exception {
    dataset("INFILE", 3, hex("A  Bé C  "));
    Files.writeString(Files.createDirectory(folder.resolve("PROD.LIB")).resolve("ONE"), "X", UTF_8);
    assertCode(
        0,
        "scp -n 2 --gcsOutUri=gs://bucket/in; scp --compress --inDsn=PROD.LIB --gcsOutUri=gs://bucket/in/");
    assertThat(storage.read("gs://bucket/in/PROD.INFILE"))
        .asString(StandardCharsets.ISO_8859_1)
        .isEqualTo("A  \nBé \n");
    assertThat(
            new GZIPInputStream(
                new ByteArrayInputStream(storage.read("gs://bucket/in/PROD.LIB/ONE"))))
        .asString(UTF_8)
        .isEqualTo("X" + " ".repeat(79) + "\n");
    assertCode(1, "scp --inDsn=PROD.MISSING --gcsOutUri=gs://bucket/in");
  }

  @ParameterizedTest
  @CsvSource({
    "scp PROD.INFILE gs://bucket/p, p/PROD.INFILE",
    "scp Prod.Infile gs://bucket/p/, p/Prod.Infile",
    "scp --inDsn=prod.infile --gcsOutUri=gs://bucket/p, p/prod.infile",
    "scp PROD.LIB(ONE) gs://bucket/p, p/PROD.LIB(ONE)",
    "scp PROD.LIB gs://bucket/p, p/ONE",
    "scp prod.lib gs://bucket/p/, p/prod.lib/ONE",
    "scp prod.lib, staged/PROD.LIB/ONE",
    "scp PROD.LIB(ONE), staged/PROD.LIB/ONE",
    "scp INFILE gs://bucket/p, p"
  })
  void scpNamesObjectsAsTheConnectorDoes(String command, String object) throws Exception {
    environment.put("GCSDSNURI", "gs://bucket/staged");
    Files.writeString(Files.createDirectory(folder.resolve("PROD.LIB")).resolve("ONE"), "X", UTF_8);
    assertCode(0, command + " --noConvert");
    assertThat(storage.list("gs://bucket/")).containsExactly("gs://bucket/" + object);
  }

  @Test
  void scpCopiesNothingFromAnEmptyLibrary() throws Exception {
    Files.createDirectory(folder.resolve("PROD.LIB"));
    assertCode(0, "scp PROD.LIB gs://bucket/p");
    assertThat(storage.list("gs://bucket/")).isEmpty();
  }

  @Test
  void findsAStagedObjectByTheCaseThatWasTyped() throws Exception {
    environment.put("GCSDSNURI", "gs://bucket/tapes");
    assertCode(
        0,
        "scp --noConvert INFILE gs://bucket/tapes/Daily.dat; gsutil cp --inDsn=Daily.dat gs://bucket/t; bq load D.T gs://bucket/t/*");
    assertThat(bigQuery.rows("p.D.T")).hasSize(3);
  }

  @Test
  void copyTextTrimsOnlyWhenAsked() throws Exception {
    dataset("INFILE", 3, hex("A  "));
    assertCode(
        0,
        "copy text DD:INFILE gs://bucket/a --buffer-size=1MB; copy text DD:INFILE gs://bucket/b --trim-suffix\n"
            + "copy binary DD:INFILE gs://bucket/c --buffer-size=1MB; copy text gs://bucket/a gs://bucket/d --trim-suffix");
    assertThat(storage.read("gs://bucket/d")).asString(UTF_8).isEqualTo("A\n");
    assertThat(storage.read("gs://bucket/a")).asString(UTF_8).isEqualTo("A  \n");
    assertThat(storage.read("gs://bucket/b")).asString(UTF_8).isEqualTo("A\n");
  }

  @Test
  void vsamDecodeLeavesOutTheRecordNumbersOfAnRrds() throws Exception {
    property("PROD_INFILE_RECORG", "RR");
    assertCode(0, "vsam decode DSN:PROD.INFILE gs://bucket/t; bq load D.T gs://bucket/t/*");
    assertThat(rows("SELECT BRANCH FROM p.D.T")).containsExactly("7", "10", "999");
  }

  @Test
  void copiesBytesUpAndDown() throws Exception {
    Path out = dataset("OUTFILE", 12);
    assertCode(
        0,
        "copy binary DD:INFILE gs://bucket/raw; copy binary gs://bucket/raw DD:OUTFILE; gsutil cp gs://bucket/raw --destDSN=PROD.OUTFILE\n"
            + "copy text DD:COPYBOOK gs://bucket/text --trim-suffix; gsutil cp gs://bucket/text "
            + folder.resolve("text"));
    assertThat(Files.readAllBytes(out)).asHexString().isEqualTo(String.join("", RECORDS).repeat(2));
    assertThat(folder.resolve("text")).content(UTF_8).isEqualTo(COPYBOOK);
    storage.write("gs://bucket/short", new byte[13]);
    assertCode(100, "copy binary gs://bucket/short DD:OUTFILE");
    assertThat(spool).contains("ends inside a record");
    assertCode(1, "copy text gs://bucket/text DD:OUTFILE");
  }
}
