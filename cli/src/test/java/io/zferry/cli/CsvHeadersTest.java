package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file of only text does not lose its first row to the header without a word. */
class CsvHeadersTest {
  @TempDir Path folder;

  private Ran run(String text, String... arguments) throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), text, UTF_8);
    return Ran.of(
        Stream.concat(
                Stream.of(arguments),
                Stream.of("--csv=t=" + file, "--warehouse=" + folder.resolve("w.duckdb")))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Ann\nBob\n", "Ann,Rome\nBob,Oslo\n"})
  void aQueryThatUsesNoNameIsRefusedUntilTheUserSays(String text) throws IOException {
    String count = "select count(*) n from t where 'Ann' <> ''";
    assertThat(run(text, "query", count).ended(1)).contains("line 1", "--csv-header none");
    assertThat(run(text, "query", count, "--format=csv", "--csv-header=none").done())
        .isEqualTo("n\n2\n");
    assertThat(run(text, "query", count, "--format=csv", "--csv-header=first").done())
        .isEqualTo("n\n1\n");
  }

  @Test
  void aQueryOfAllColumnsSaysWhichRowIsTheHeader() throws IOException {
    assertThat(run("Ann\nBob\n", "query", "select * from t").ended(0))
        .contains("line 1: this row is taken as the header: Ann.", "--csv-header none");
  }

  @Test
  void aNameInTheQueryOrAboveNumbersConfirmsTheHeader() throws IOException {
    assertThat(run("Name\nBob\n", "query", "select name from t").ended(0)).isEmpty();
    assertThat(run("name,age\nBob,7\n", "query", "select count(*) from t").ended(0)).isEmpty();
  }

  @Test
  void insertKeepsEveryRowOrChangesNothing() throws IOException, SQLException {
    String url = "jdbc:h2:mem:csvHeaders";
    try (Connection database = DriverManager.getConnection(url);
        Statement sql = database.createStatement()) {
      sql.execute("CREATE TABLE PEOPLE (NAME VARCHAR(9))");
      String text = "Ann\nBob\n";
      String jdbc = "--jdbc=" + url;
      String renamed = "--query=select name from t t(name)";
      assertThat(run(text, "insert", jdbc, "--table=PEOPLE", renamed).ended(1))
          .contains("--csv-header none");
      assertThat(run(text, "insert", jdbc, "--table=PEOPLE", "--query=select * from t").ended(1))
          .contains("taken as the header: Ann.");
      run(text, "insert", jdbc, "--table=PEOPLE", renamed, "--csv-header=none").done();
      try (ResultSet names = sql.executeQuery("SELECT LISTAGG(NAME, ' ') FROM PEOPLE")) {
        assertThat(names.next()).isTrue();
        assertThat(names.getString(1)).isEqualTo("Ann Bob");
      }
    }
  }
}
