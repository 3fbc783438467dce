package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.journal.landing.FileColumn;
import io.zferry.journal.landing.JournalPosition;
import io.zferry.journal.landing.Landing;
import io.zferry.journal.landing.LandingCheckpoint;
import io.zferry.journal.landing.QualifiedName;
import io.zferry.journal.landing.TableLayout;
import io.zferry.journal.landing.TrackedTable;
import io.zferry.layout.CodePage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Db2 unloads and IBM i journals, from the command line into a table. */
class DatabaseFilesTest {
  @TempDir Path folder;

  private String write(String name, byte[] bytes) throws IOException {
    return Files.write(folder.resolve(name), bytes).toString();
  }

  private String warehouse() {
    return "--warehouse=" + folder.resolve("w.duckdb");
  }

  private String rowsOf(String table) {
    return Ran.of("query", "FROM " + table, "--format=csv", warehouse()).done().replace("\r", "");
  }

  @Test
  void anUnloadLoadsByItsCardAndItsDdl() throws IOException {
    String punch = "LOAD DATA INTO TABLE B.PAY (AMOUNT POSITION(1:3) DECIMAL NULLIF(4)='?')";
    String card = "--copybook=" + write("pay.punch", punch.getBytes(UTF_8));
    String data = write("pay.dat", HexFormat.of().parseHex("12345C00" + "0000006F"));
    String ddl = write("pay.sql", "CREATE TABLE B.PAY (AMOUNT DECIMAL(5,2));".getBytes(UTF_8));
    assertThat(Ran.of("load", data, card, warehouse()).ended(1)).contains("scale", "--ddl");
    assertThat(Ran.of("show", data, card, "--ddl=none.sql").ended(1)).contains("no such file");

    Ran.of("load", data, card, "--ddl", ddl, warehouse()).done();
    assertThat(rowsOf("pay WHERE AMOUNT > 0")).isEqualTo("AMOUNT\n123.45\n");
    String options = write("pay.yaml", "ddl: pay.sql".getBytes(UTF_8));
    assertThat(Ran.of("show", data, card, "--options", options, "--format=jsonl").done())
        .isEqualTo("{\"AMOUNT\":123.45}\n{\"AMOUNT\":null}\n");
    assertThat(Ran.of("layout", folder + "/pay.punch", "--ddl=pay.sql").done())
        .contains("DECIMAL(5,2)");
  }

  @Test
  void aLandingIsAppliedWithNoSystemInReach() throws IOException {
    String option = "--landing=" + folder;
    assertThat(Ran.of("journal", option, warehouse()).ended(1)).contains("holds no journal yet");
    Landing landing = new Landing(folder.toString());
    landing.land(
        "rows", out -> out.write(HexFormat.of().parseHex("12345F" + "F0" + "0000000000000007")));
    TableLayout layout =
        new TableLayout(List.of(new FileColumn("AMOUNT", "DECIMAL", 5, 2, 0, "")), List.of());
    TrackedTable table =
        TrackedTable.unstarted("PAY", "PAY")
            .taken(new TrackedTable.Snapshot("rows", 0, 1, layout))
            .settled();
    QualifiedName journal = new QualifiedName("BANK", "QSQJRN");
    landing.save(
        new LandingCheckpoint(
            "an-id",
            "BANK",
            journal,
            CodePage.IBM037,
            new JournalPosition(journal, "", 1),
            0,
            List.of(table)));

    assertThat(Ran.of("journal", option, warehouse()).done())
        .contains("PAY: 1 row merged", "stats.json");
    assertThat(rowsOf("PAY")).isEqualTo("AMOUNT,journal_rrn\n123.45,7\n");
    assertThat(Ran.of("journal", option, warehouse()).done()).contains("up to date");
  }

  @Test
  void journalRefusesWrongUsageBeforeItConnects() {
    String option = "--landing=" + folder;
    assertThat(Ran.of("journal", option, "--resnapshot").ended(2)).contains("--jdbc and --schema");
    assertThat(Ran.of("journal", option, "--pasword=hunter2").ended(2)).doesNotContain("hunter2");
    assertThat(
            Ran.of("journal", option, "--jdbc=jdbc:h2:mem:", "--schema=BANK", warehouse()).ended(1))
        .contains("jdbc:as400:");
  }
}
