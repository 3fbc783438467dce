package io.zferry.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs go on from a warehouse and a landing that the first release wrote. */
class StoredPositionsTest {
  /** A sync's mark holds a hash of the URL. */
  private static final String SOURCE = "jdbc:h2:mem:release";

  @TempDir Path folder;

  @BeforeEach
  void unpack() throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(
            requireNonNull(getClass().getResourceAsStream("/first-release-positions.zip")))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(zip, file);
      }
    }
  }

  private String warehouse() {
    return "--warehouse=" + folder.resolve("zferry.duckdb");
  }

  private List<String> rows(String sql) {
    return Ran.of("query", sql, "--format=csv", warehouse()).done().lines().skip(1).toList();
  }

  /**
   * The update of 1 was open at the last merge. Its commit and the delete of 2 were only landed.
   */
  @Test
  void aJournalGoesOnFromItsOpenTransaction() {
    assertThat(rows("FROM ACCOUNTS ORDER BY ID")).containsExactly("1,1.25", "2,2.50", "3,-3.75");

    Ran.of("journal", "--landing=" + folder.resolve("landing"), warehouse()).done();

    assertThat(rows("FROM ACCOUNTS ORDER BY ID")).containsExactly("1,9.99", "3,-3.75");
    assertThat(rows("SELECT journal_entry, ID FROM ACCOUNTS_changes_v1 ORDER BY journal_order"))
        .containsExactly("PT,3", "UB,1", "UP,1", "DL,2");
  }

  @Test
  void aSyncGoesOnFromItsMarkAndEarlierRunsAreRemembered() throws SQLException {
    try (Connection source = DriverManager.getConnection(SOURCE);
        Statement statement = source.createStatement()) {
      statement.execute(
          "CREATE TABLE ledger (id INT PRIMARY KEY, amount DECIMAL(9,2), version INT);"
              + " INSERT INTO ledger VALUES (1, 1.25, 1), (3, 3.75, 3), (4, 5.00, 4)");

      assertThat(sync("--version-column=version")).startsWith("Merged 2 rows");
      assertThat(sync("--table=again")).startsWith("Loaded 3 rows");
    }

    assertThat(rows("FROM ledger ORDER BY id")).containsExactly("1,1.25,1", "3,3.75,3", "4,5.00,4");
    assertThat(rows("SELECT table_name, rows_loaded FROM zferry_internal.runs_v1 ORDER BY 1"))
        .containsExactly("main.copied,3");
  }

  private String sync(String option) {
    return Ran.of("sync", "--jdbc=" + SOURCE, "--source=ledger", option, warehouse()).done();
  }
}
