package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What sync must do with every kind of source. */
abstract class SyncContract {
  private static final String LEDGER =
      "CREATE TABLE ledger (id INT PRIMARY KEY, amount DECIMAL(12,2), note VARCHAR(40), version BIGINT)";

  /** A new, empty database, and how to sign in to it. */
  record Scratch(String url, String user, String password) {
    Connection connect() throws SQLException {
      return DriverManager.getConnection(url, user, password);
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

  private String warehouse() {
    return "--warehouse=" + folder.resolve("w.duckdb");
  }

  private String[] arguments(List<String> target, String... more) throws IOException {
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

  private String merge(String... more) throws IOException {
    return Ran.of(
            arguments(List.of(warehouse(), "--source=ledger", "--version-column=version"), more))
        .done();
  }

  String json(String sql) {
    return Ran.of("query", sql, warehouse(), "--format=jsonl").done().strip();
  }

  private List<String> table() {
    return Ran.of("query", "FROM ledger ORDER BY 1", warehouse(), "--format=csv")
        .done()
        .lines()
        .skip(1)
        .toList();
  }

  private List<String> truth() throws SQLException {
    return source.rows("SELECT * FROM ledger ORDER BY 1");
  }

  @Test
  void afterRandomChangesAndKilledRunsTheTableEqualsTheSource() throws Exception {
    Random random = new Random(7);
    merge();
    long clock = 100;
    for (int round = 0; round < 12; round++) {
      StringJoiner changes = new StringJoiner(";");
      for (int change = 0; change < 60; change++) {
        int id = random.nextInt(300) - 50;
        clock++;
        // Some rows commit late, with a version below the mark, and some have none.
        int fate = random.nextInt(20);
        String version =
            fate == 0 ? "NULL" : Long.toString(fate == 1 && round % 2 == 0 ? -clock : clock);
        String values = BigDecimal.valueOf(random.nextInt(), 2) + ", 'n" + clock + "', " + version;
        switch (random.nextInt(4)) {
          case 0 -> changes.add("DELETE FROM ledger WHERE id = " + id);
          case 1 ->
              changes.add(
                  "UPDATE ledger SET (amount, note, version) = (" + values + ") WHERE id = " + id);
          default ->
              changes
                  .add("DELETE FROM ledger WHERE id = " + id)
                  .add("INSERT INTO ledger VALUES (" + id + ", " + values + ")");
        }
      }
      List<String> before = table();
      source.execute(changes.toString());
      if (round % 6 == 2) {
        killARun(random.nextInt(600));
        assertThat(table()).as("after the kill in round %d", round).isIn(before, truth());
      } else {
        merge("--partitions=" + (1 + random.nextInt(5)));
        assertThat(table()).as("round %d", round).isEqualTo(truth());
      }
    }
  }

  /** Kills a real process, some milliseconds after it has begun to write. */
  private void killARun(int millis) throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder =
        new ProcessBuilder(
            java,
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + Files.createTempDirectory(folder, "tmp"),
            "-cp",
            System.getProperty("java.class.path"),
            Zferry.class.getName());
    Collections.addAll(
        builder.command(),
        arguments(List.of(warehouse()), "--source=ledger", "--version-column=version"));
    long old = scratchFolders();
    Path log = folder.resolve("killed.log");
    Process run = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    while (scratchFolders() == old && run.isAlive()) {
      Thread.sleep(5);
    }
    if (run.waitFor(millis, TimeUnit.MILLISECONDS)) {
      assertThat(run.exitValue()).as(Files.readString(log)).isZero();
    }
    run.destroyForcibly().waitFor();
  }

  private long scratchFolders() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.getFileName().toString().startsWith(".zferry-")).count();
    }
  }

  @Test
  void aTransactionThatCommitsAfterTheMarkHasPassedItIsNotMissed() throws Exception {
    try (Connection slow = source.connect()) {
      slow.setAutoCommit(false);
      slow.createStatement().execute("UPDATE ledger SET note = 'late', version = 25 WHERE id = 1");
      assertThat(merge()).startsWith("Loaded 3 rows");
      slow.commit();
    }
    source.execute("UPDATE ledger SET note = 'same version' WHERE id = 99");
    assertThat(merge()).startsWith("Merged 2 rows");
    assertThat(table()).isEqualTo(truth());
    assertThat(merge()).startsWith("Merged 1 row ");
  }

  @Test
  void deletedRowsStayOnlyWhereThatIsAskedFor() throws Exception {
    merge();
    source.execute(
        "DELETE FROM ledger WHERE id = 1; INSERT INTO ledger (id, version) VALUES (2, 40)");
    merge("--trust-version");
    merge("--keep-deleted");
    assertThat(table()).hasSize(4);
    source.execute("DELETE FROM ledger");
    merge();
    assertThat(table()).isEmpty();
  }

  @Test
  void aChangeOfColumnsReachesRowsWhoseVersionStaysTheSame() throws Exception {
    merge();
    source.execute(
        "ALTER TABLE ledger ADD branch INT DEFAULT 7; ALTER TABLE ledger DROP COLUMN note; ALTER TABLE ledger ALTER COLUMN amount SET DATA TYPE DECIMAL(20,3)");
    merge();
    assertThat(table()).isEqualTo(truth()).contains("1,1.250,10,7");
  }

  @Test
  void aTableThatFollowsAnotherSourceIsLeftAlone() throws Exception {
    merge();
    String[] other = {
      "--query=SELECT * FROM ledger WHERE id = 1 -- one\n;",
      "--table=ledger",
      "--key=id",
      "--version-column=version"
    };
    assertThat(sync(other).ended(1)).contains("was synced with another database, source");
    assertThat(sync("--source=ledger").ended(1)).contains("already has rows");
    assertThat(table()).hasSize(3);
  }

  @Test
  void aKeyThatRepeatsOrIsNullIsRefused() throws Exception {
    assertThat(sync("--source=ledger", "--key=note", "--version-column=version").ended(1))
        .containsIgnoringCase("note is not a valid key");
    assertThat(
            sync("--query=SELECT * FROM ledger", "--table=t", "--version-column=version").ended(1))
        .contains("--key");
    assertThat(scratchFolders()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"DECIMAL(25,2)", "DATE", "TIMESTAMP(0)", "TIMESTAMP WITH TIME ZONE"})
  void rangesAndMarksHoldForEveryOrderedType(String type) throws Exception {
    List<String> values =
        type.startsWith("DECIMAL")
            ? List.of("-99999999999999999999.99", "0.01", "7")
            : List.of("0001-01-02", "1969-12-31", "9999-12-30");
    source.execute(
        "CREATE TABLE \"o;\"\"k\" (k %1$s, v %1$s); INSERT INTO \"o;\"\"k\" VALUES ('%2$s', '%2$s'), ('%3$s', '%3$s'), ('%4$s', '%4$s'), (NULL, NULL)"
            .formatted(type, values.get(0), values.get(1), values.get(2)));
    String name = "--source=\"o;\"\"k\"";
    assertThat(sync(name, "--key=k", "--partitions=7", "--table=whole").done())
        .startsWith("Loaded 4 rows");
    source.execute("DELETE FROM \"o;\"\"k\" WHERE k IS NULL");
    sync(name, "--key=k", "--version-column=v", "--table=t").done();
    source.execute(
        "UPDATE \"o;\"\"k\" SET v = '%s' WHERE k = '%s'".formatted(values.get(1), values.get(0)));
    assertThat(sync(name, "--key=k", "--version-column=v", "--table=t").done())
        .startsWith("Merged 3 rows");
    assertThat(json("SELECT count(*) n FROM t WHERE k <> v")).isEqualTo("{\"n\":1}");
  }

  @Test
  void thePasswordReachesNoOutputAndNoFile() throws Exception {
    Ran ran = sync("--source=ledger");
    assertThat(ran.done() + ran.err() + Files.readString(folder.resolve("ledger.stats.json")))
        .contains("\"total\": \"3.75\"")
        .doesNotContain(source.password());
    for (String slip : List.of("--to-password=hunter2", "--pasword=hunter2", "hunter2")) {
      Ran refused = sync("--source=ledger", slip);
      assertThat(refused.status()).isPositive();
      assertThat(refused.err()).doesNotContain("hunter2");
    }
  }

  @Test
  void aCopyIsWholeOrNothing() throws Exception {
    Scratch target = newDatabase();
    assertThat(copy(target, "--source=ledger").done()).startsWith("Copied 3 rows");
    List<String> copied = truth();
    assertThat(copy(target, "--source=ledger").ended(1)).contains("already has rows");
    source.execute("INSERT INTO ledger (id, amount) VALUES (100, -1)");
    target.execute("ALTER TABLE ledger ADD CHECK (amount > 0)");
    copy(target, "--source=ledger", "--mode=replace").ended(1);
    assertThat(target.rows("SELECT * FROM ledger ORDER BY 1")).isEqualTo(copied);
    source.execute("UPDATE ledger SET amount = 5");
    copy(target, "--source=ledger", "--mode=replace").done();
    assertThat(target.rows("SELECT * FROM ledger ORDER BY 1")).isEqualTo(truth());
  }

  @Test
  void spacesThatANarrowerColumnWouldCutOffAreRefused() throws Exception {
    Scratch target = newDatabase();
    source.execute(
        "CREATE TABLE codes (code VARCHAR(9)); INSERT INTO codes VALUES ('abc'), ('abc  ')");
    target.execute("CREATE TABLE codes (code VARCHAR(3))");

    assertThat(copy(target, "--source=codes").ended(1)).contains("row 2 ", "it has 5 characters");
    assertThat(target.rows("SELECT * FROM codes")).isEmpty();
  }

  @Test
  void aColumnThatWouldRoundIsRefusedUntilTheSchemaMatches() throws Exception {
    Scratch target = newDatabase();
    target.execute(
        "CREATE TABLE ledger (id BIGINT, amount DECIMAL(5,1), note VARCHAR(400), extra INT)");
    assertThat(copy(target, "--source=ledger").ended(1)).contains("could change its values");
    assertThat(copy(target, "--source=ledger", "--schema-only").done().lines()).hasSize(2);
    copy(target, "--source=ledger", "--schema-only", "--apply").done();
    assertThat(copy(target, "--source=ledger", "--schema-only").done()).isEmpty();
    copy(target, "--source=ledger").done();
    assertThat(target.rows("SELECT id, amount, note, version FROM ledger ORDER BY 1"))
        .isEqualTo(truth());
  }

  @Test
  void aSchemaComesWithItsViewsAndRoutines() throws Exception {
    source.execute(
        "CREATE SCHEMA bank; CREATE TABLE bank.\"Or;der\" (\"a\"\"b\" INT PRIMARY KEY, \"select\" CHAR(3) NOT NULL);"
            + doubling("bank.twice")
            + "; CREATE VIEW bank.z AS SELECT bank.twice(\"a\"\"b\") n FROM bank.\"Or;der\"; CREATE VIEW bank.a AS SELECT n + 1 m FROM bank.z");
    Scratch target = newDatabase();
    copy(target, "--schema=bank", "--schema-only", "--apply").done();
    target.execute("INSERT INTO bank.\"Or;der\" VALUES (20, 'x')");
    assertThat(target.rows("SELECT * FROM bank.a")).containsExactly("41");
    assertThat(copy(target, "--schema=bank", "--schema-only").done()).isEmpty();
  }

  /** The DDL of a function that doubles an integer. */
  abstract String doubling(String name);
}
