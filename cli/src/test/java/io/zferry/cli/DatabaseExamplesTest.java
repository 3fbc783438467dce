package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples' own scripts, with a launcher that takes this build's classes. */
class DatabaseExamplesTest {
  private static final Path EXAMPLES = Path.of("..", "examples").toAbsolutePath();

  @TempDir Path folder;

  private String run(String example) throws IOException, InterruptedException {
    assumeTrue(Files.isExecutable(Path.of("/bin/bash")));
    Path launcher =
        Files.writeString(
            folder.resolve("launcher"),
            "#!/bin/bash\nexec \"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC io.zferry.cli.Zferry \"$@\"\n",
            UTF_8);
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
    Path log = folder.resolve("log");
    ProcessBuilder script =
        new ProcessBuilder(EXAMPLES.resolve(example).resolve("run").toString(), folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    script.environment().put("ZFERRY", launcher.toString());
    script.environment().put("JAVA_HOME", System.getProperty("java.home"));
    script.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    Process process = script.start();
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroy();
    }
    String printed = Files.readString(log, UTF_8);
    assertThat(process.exitValue()).as(printed).isZero();
    return printed;
  }

  private List<String> rows(String database, String sql) {
    return Ran.of(
            "query",
            sql,
            "--warehouse=" + folder.resolve(database),
            "--format=delimited",
            "--no-header")
        .done()
        .lines()
        .toList();
  }

  @Test
  void patientsAreRenumberedAndKeepTheirObservations() throws Exception {
    assertThat(run("patients")).contains("Inserted 4 rows", "Inserted 7 rows");
    assertThat(
            rows(
                "clinic.duckdb",
                "SELECT patient_id, last_name, postcode, sum(numeric_value), sum(fee) FROM patient LEFT JOIN observation USING (patient_id) GROUP BY ALL ORDER BY 1"))
        .containsExactly(
            "100,Earlier,00100,,",
            "101,Ålder,10115,101.10,16.70",
            "102,\"Birch, Jr.\",73301,,",
            "103,O'Sycamore-Hornbeam-,08540,5.40,31.99",
            "104,Cedar,02134,251.75,12.30");
  }

  @Test
  void churnKeepsEveryCentAndDrawsTheChartOfTheManual() throws Exception {
    String printed = run("churn");
    assertThat(printed)
        .contains(
            rows(
                    "bank.duckdb",
                    "SELECT 'Generated ' || count(*) || ' customers and ' || sum(transactions) || ' transactions', ' which total ' || sum(spent) || '.' FROM customer_activity")
                .get(0));
    assertThat(folder.resolve("churn.svg"))
        .hasSameTextualContentAs(EXAMPLES.resolve("churn/churn.svg"));
  }

  @Test
  void theBankBalancesAfterAFailedDatasetAndALateCorrection() throws Exception {
    String printed = run("bank");

    assertThat(printed)
        .contains("1 of 5 datasets failed", "which is more than --max-deletes 5%")
        .containsPattern("signons +already loaded")
        .containsPattern("postings +loaded +1301 +0 +1 +0 +1300 +1 ");
    String[] found =
        rows(
                "bank.duckdb",
                Files.readString(EXAMPLES.resolve("bank/balances.sql")).replaceFirst("--.*", ""))
            .get(0)
            .split(",");
    assertThat(printed)
        .contains("Generated " + found[0] + " accounts, which hold " + found[1] + ".");
    assertThat(found).endsWith(found[1], "0");
    assertThat(
            rows(
                "bank.duckdb",
                "SELECT (SELECT count(*) FROM signons), (SELECT count(*) FROM customers), count(*), count(valid_to) FROM customers_history"))
        .containsExactly("60,1010,1030,20");
  }
}
