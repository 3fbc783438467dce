package io.zferry.bqsh;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an export writes to, and what it must leave alone. */
class ExportTargetsTest extends Site {
  private static final String EXPORT = "bq export --sql='SELECT * FROM D.T WHERE BRANCH = 7'";

  private Path outfile;

  @BeforeEach
  void load() throws Exception {
    loadAccounts();
    outfile = dataset("OUTFILE", 12);
  }

  @ParameterizedTest
  @CsvSource({
    "open-source, '', false",
    "open-source, --allow_large_results, false",
    "open-source, --dataset_id=D, false",
    "open-source, --allow_large_results --dataset_id=D, true",
    "successor, '', true"
  })
  void destinationTableIsReplacedOnlyWhereTheConnectorReplacedIt(
      String dialect, String flags, boolean replaced) throws Exception {
    assertCode(0, "bq load D.KEPT gs://bucket/t.orc/*");
    environment.put("BQSH_DIALECT", dialect);
    assertCode(0, EXPORT + " --destination_table=D.KEPT " + flags);
    assertThat(lastJob().getAsJsonObject("query").has("destinationTable")).isEqualTo(replaced);
    if (!replaced) {
      assertThat(bigQuery.rows("p.D.KEPT")).hasSize(3);
      assertThat(spool).contains("--destination_table has no effect");
    }
    assertThat(outfile).hasSize(12);
  }

  @Test
  void exportsToSysout() throws Exception {
    property("OUTFILE_SYSOUT", "A");
    assertCode(0, EXPORT);
    assertThat(Files.readAllBytes(outfile)).asHexString().isEqualTo(RECORDS[0]);
  }

  @Test
  void encodesIntoANewMember() throws Exception {
    Path library = Files.createDirectory(folder.resolve("PROD.LIB"));
    property("PROD_LIB_LRECL", "12");
    text("QUERY", "SELECT * FROM D.T WHERE BRANCH = 7");
    text("COPYBOOK", COPYBOOK.replaceFirst(" +05  HOLDER\\.\n", "").replace("10  ", "05  "));
    assertCode(0, "qsam encode DD:QUERY DSN:PROD.LIB(NEW) --input-parameter project-id=p");
    assertThat(Files.readAllBytes(library.resolve("NEW"))).asHexString().isEqualTo(RECORDS[0]);
  }

  @Test
  void queryAcceptsTheFlagsOfTheConnectorsServer() throws Exception {
    assertCode(
        0,
        "bq query --sql='DELETE FROM D.T WHERE BRANCH = 7' --remoteHost=h --remotePort=1 --remoteUrl=u");
    assertThat(bigQuery.rows("p.D.T")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          11 | bq export --sql='SELECT * FROM D.T' | but needs fixed records of 12
          12 | bq export --vartext --sql='SELECT CHR(8364) AS A' | has a character that
          12 | bq export --sql='SELECT [HOLDER_NAME] AS HOLDER_NAME, BRANCH, BALANCE FROM D.T' | is nested or repeated
          12 | bq extract --sql='DELETE FROM D.T WHERE FALSE' --destinationUri=gs://bucket/x.csv | not DELETE. It was not run
          12 | bq export --sql='DELETE FROM D.T WHERE TRUE' | not DELETE. It was not run
          """)
  void anExportThatCannotBeRightWritesNothing(int lrecl, String command, String cause)
      throws Exception {
    dataset("OUTFILE", lrecl);
    assertThat(run(command)).isNotZero();
    assertThat(spool).contains(cause);
    assertThat(outfile).isEmptyFile();
  }
}
