package io.zferry.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A source with a small ledger, and the commands that copy it. */
abstract class SyncHarness {
  private static final String LEDGER =
      "CREATE TABLE ledger (id INT PRIMARY KEY, amount DECIMAL(12,2), note VARCHAR(40), version BIGINT)";

  /** A new, empty database, and how to sign in to it. */
  record Scratch(String url, String user, String password) {
    /** MariaDB is set to take the tests' standard SQL. zferry's own connections are not. */
    Connection connect() throws SQLException {
      String settings =
          url.startsWith("jdbc:mariadb:")
              ? "?allowMultiQueries=true&sessionVariables=sql_mode=ANSI_QUOTES"
              : "";
      return DriverManager.getConnection(url + settings, user, password);
    }

    void execute(String sql) throws SQLException {
      try (Connection connection = connect();
          Statement statement = connection.createStatement()) {
        statement.execute(sql);
      }
    }

    List<String> rows(String sql) throws SQLException {
      try (Connection connection = connect();
          ResultSet result = connection.createStatement().executeQuery(sql)) {
        List<String> rows = new ArrayList<>();
        while (result.next()) {
          StringJoiner row = new StringJoiner(",");
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(Objects.toString(result.getString(i), ""));
          }
          rows.add(row.toString());
        }
        return rows;
      }
    }
  }

  @TempDir Path folder;
  Scratch source;

  abstract Scratch newDatabase() throws SQLException;

  @BeforeEach
  void createSource() throws SQLException {
    source = newDatabase();
    source.execute(
        LEDGER
            + "; INSERT INTO ledger VALUES (1, 1.25, 'a', 10), (50, 2.5, 'b', 20), (99, NULL, NULL, 30)");
  }

  List<String> signIn(String prefix, Scratch database) throws IOException {
    Path file = Files.writeString(folder.resolve(prefix + "password"), database.password() + "\n");
    return List.of(
        prefix + "jdbc=" + database.url(),
        prefix + "user=" + database.user(),
        prefix + "password=file:" + file);
  }

  String warehouse() {
    return "--warehouse=" + folder.resolve("w.duckdb");
  }

  String[] arguments(List<String> target, String... more) throws IOException {
    return Stream.of(List.of("sync"), signIn("--", source), target, List.of(more))
        .flatMap(List::stream)
        .toArray(String[]::new);
  }

  Ran sync(String... more) throws IOException {
    return Ran.of(arguments(List.of(warehouse()), more));
  }

  Ran copy(Scratch target, String... more) throws IOException {
    return Ran.of(arguments(signIn("--to-", target), more));
  }

  String merge(String... more) throws IOException {
    return tryMerge(more).done();
  }

  String json(String sql) {
    return Ran.of("query", sql, warehouse(), "--format=jsonl").done().strip();
  }

  List<String> table() {
    return Ran.of("query", "FROM ledger ORDER BY 1", warehouse(), "--format=csv")
        .done()
        .lines()
        .skip(1)
        .toList();
  }

  List<String> truth() throws SQLException {
    return source.rows("SELECT * FROM ledger ORDER BY 1");
  }

  Ran tryMerge(String... more) throws IOException {
    return Ran.of(
        arguments(List.of(warehouse(), "--source=ledger", "--version-column=version"), more));
  }
}
