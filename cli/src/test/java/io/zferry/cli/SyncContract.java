package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.zferry.testkit.Holders;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What sync must do with every kind of source. */
abstract class SyncContract extends CopyContract {
  @Test
  void afterRandomChangesAndKilledRunsTheTableEqualsTheSource() throws Exception {
    Random random = new Random(Long.getLong("sync.seed", 7));
    merge();
    long clock = 100;
    List<String> extras = new ArrayList<>();
    for (int round = 0; round < 12; round++) {
      StringJoiner changes = new StringJoiner(";");
      for (int change = 0; change < 60; change++) {
        int id = random.nextInt(300) - 50;
        clock++;
        // Some rows commit late, with a version below the mark, and some have none.
        int fate = random.nextInt(20);
        String version =
            fate == 0 ? "NULL" : Long.toString(fate == 1 && round % 2 == 0 ? -clock : clock);
        BigDecimal amount = BigDecimal.valueOf(random.nextInt(), 2);
        switch (random.nextInt(4)) {
          case 0 -> changes.add("DELETE FROM ledger WHERE id = " + id);
          case 1 ->
              changes.add(
                  "UPDATE ledger SET amount = %s, note = 'n%d', version = %s WHERE id = %d"
                      .formatted(amount, clock, version, id));
          default ->
              changes
                  .add("DELETE FROM ledger WHERE id = " + id)
                  .add(
                      "INSERT INTO ledger (id, amount, note, version) VALUES (%d, %s, 'n%d', %s)"
                          .formatted(id, amount, clock, version));
        }
      }
      if (round % 3 == 1) {
        changeColumns(random, extras, round, changes);
      }
      if (round == 5) {
        changes.add(
            "ALTER TABLE ledger "
                + retyping("amount")
                + "DECIMAL(20,"
                + (2 + random.nextInt(4))
                + ")");
      }
      List<String> before = table();
      source.execute(changes.toString());
      if (round == 2 || round == 7 && showsDefinitions()) {
        killARun(random.nextInt(600));
        assertThat(table()).as("after the kill in round %d", round).isIn(before, truth());
      } else {
        merge("--partitions=" + (1 + random.nextInt(5)));
        assertThat(table()).as("round %d", round).isEqualTo(truth());
      }
    }
  }

  @Test
  void maskedColumnsReachNoFileAndKeepTheirMasks(@TempDir Path keys) throws Exception {
    source.execute(
        """
        CREATE TABLE holders (tax_id BIGINT PRIMARY KEY, card CHAR(19), wide DECIMAL(25), name VARCHAR(30), born DATE, changed INT);
        INSERT INTO holders VALUES (%1$s, '%2$s', %2$s, '%3$s', '1980-01-01', 1), (4000123412349876, NULL, -123456, 'Li', NULL, 2)"""
            .formatted(Holders.TAX_ID, Holders.CARD, Holders.NAME));
    String key =
        "--mask-key=file:"
            + Files.writeString(
                keys.resolve("key"), "2B7E151628AED2A6ABF7158809CF4F3C", StandardCharsets.UTF_8);
    String other =
        "--mask-key=file:"
            + Files.writeString(keys.resolve("other"), Holders.KEY, StandardCharsets.UTF_8);
    assertThat(masked(key, "--mask=nmae=redact").ended(1)).contains("no column matches nmae");
    assertThat(masked(key, "--mask=tax_id=last4").ended(1))
        .contains("only a token still tells rows apart");
    assertThat(masked(key, "--mask=changed=redact").ended(1)).contains("is the version column");
    assertThat(masked(key, "--mask=born=token").ended(1)).contains("token is for text");

    masked(key).done();
    source.execute(
        "UPDATE holders SET wide = 4000123412349876, changed = 3 WHERE changed = 2; INSERT INTO holders VALUES (7, '%s', 1, 'Иванов', NULL, 4)"
            .formatted(Holders.CARD));
    assertThat(masked(key).ended(1)).contains("cannot be masked").doesNotContain("Иванов");
    assertThat(masked(other).ended(1)).contains("was synced with");
    assertThat(sync("--source=holders", "--version-column=changed").ended(1))
        .contains("this run has no masks");
    masked(key, "--max-rejects=1").done();

    assertThat(
            json(
                "SELECT count(*) n, count(born) b, max(trim(card)) c, max(CASE WHEN changed = 3 THEN tax_id || ' ' || wide END) t FROM holders"))
        .isEqualTo(
            "{\"n\":2,\"b\":0,\"c\":\"************4421\",\"t\":\"5439182736385804 5439182736385804\"}");
    assertThat(Holders.MARKERS.areIn(json("FROM holders"))).isFalse();
    assertThat(Holders.MARKERS.filesUnder(folder)).isEmpty();
    masked(other, "--mode=replace", "--max-rejects=1").done();
  }

  private Ran masked(String... more) throws IOException {
    Stream<String> masks =
        Stream.of(
            "--source=holders",
            "--version-column=changed",
            "--mask=*_id=token",
            "--mask=card=last4",
            "--mask=wide=token",
            "--mask=holders.name=token",
            "--mask=born=redact");
    return sync(Stream.concat(masks, Stream.of(more)).toArray(String[]::new));
  }

  /** Adds a column, drops one, or drops the last and adds it again with another value. */
  private void changeColumns(Random random, List<String> extras, int round, StringJoiner changes) {
    String name = "extra" + round;
    if (!extras.isEmpty() && round > 4) {
      boolean again = round == 10 && showsDefinitions();
      String dropped = extras.remove(again ? extras.size() - 1 : random.nextInt(extras.size()));
      changes.add("ALTER TABLE ledger DROP COLUMN " + dropped);
      if (!again) {
        return;
      }
      name = dropped;
    }
    extras.add(name);
    changes.add("ALTER TABLE ledger ADD " + name + " INT DEFAULT " + random.nextInt());
  }

  /** Whether the catalog tells a column from an earlier one of the same name and type. */
  boolean showsDefinitions() {
    return true;
  }

  /** The words of ALTER TABLE that give a column another type. */
  String retyping(String column) {
    return "ALTER COLUMN " + column + " SET DATA TYPE ";
  }

  /** The name of a new schema. */
  String newSchema() throws SQLException {
    String name = "s" + UUID.randomUUID().toString().replace("-", "");
    source.execute("CREATE SCHEMA " + name);
    return name;
  }

  @Test
  void aSchemaIsSyncedWholeAndEachTableFailsAlone() throws Exception {
    String schema = newSchema();
    source.execute(
        """
        CREATE TABLE %1$s.versioned (id INT PRIMARY KEY, n INT, changed INT); CREATE TABLE %1$s.keyed (id INT PRIMARY KEY, n INT);
        CREATE TABLE %1$s.heap (n INT); CREATE TABLE %1$s.emptied (id INT PRIMARY KEY); CREATE TABLE %1$s.secret (n INT);
        CREATE VIEW %1$s.seen AS SELECT n FROM %1$s.heap;
        INSERT INTO %1$s.versioned VALUES (1, 1, 1), (2, 2, 2), (3, 3, 3); INSERT INTO %1$s.keyed VALUES (1, 1), (2, 2), (3, 3);
        INSERT INTO %1$s.heap VALUES (1), (1); INSERT INTO %1$s.emptied VALUES (1)"""
            .formatted(schema));
    String[] all = {"--schema=" + schema, "--leave-out=secret", "--version-column=changed"};
    assertThat(sync(all).done()).contains("Finished 4 tables");

    source.execute(
        """
        UPDATE %1$s.versioned SET n = 30, changed = 4 WHERE id = 3; UPDATE %1$s.keyed SET n = 10 WHERE id = 1;
        DELETE FROM %1$s.keyed WHERE id = 2; INSERT INTO %1$s.heap VALUES (5); DELETE FROM %1$s.emptied"""
            .formatted(schema));
    Ran second = sync(all);
    assertThat(second.ended(1))
        .containsIgnoringCase("emptied: This run would delete 1 of the 1 rows");
    assertThat(second.out())
        .containsPattern("(?i)versioned +loaded +1 +0 +0 +1 +0 +0 ")
        .containsPattern("(?i)keyed +loaded +2 +0 +0 +1 +1 +1 ")
        .contains("1 of 4 tables failed.");
    assertThat(
            json(
                "SELECT (SELECT sum(n) FROM versioned) v, (SELECT sum(n) FROM keyed) k, (SELECT sum(n) FROM heap) h, (SELECT count(*) FROM emptied) e"))
        .isEqualTo("{\"v\":33,\"k\":13,\"h\":7,\"e\":1}");
    assertThat(sync("--schema=" + schema, "--tables=seen", "--prefix=x_", "--json").done())
        .containsIgnoringCase("\"x_seen\"");
    assertThat(sync("--schema=" + schema, "--version-column=chnaged").ended(1))
        .contains("none of the chosen tables");
  }

  @Test
  void aVersionInTheFutureHidesNoChange() throws Exception {
    source.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT, changed DATE); INSERT INTO t VALUES (1, 1, CURRENT_DATE), (2, 2, '2999-01-01')");
    sync("--source=t", "--version-column=changed").done();
    source.execute("UPDATE t SET n = 10 WHERE id = 1");
    sync("--source=t", "--version-column=changed").done();
    assertThat(json("SELECT sum(n) n FROM t")).isEqualTo("{\"n\":12}");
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
  void aChangeOfColumnsReachesRowsWhoseVersionStaysTheSame() throws Exception {
    merge();
    source.execute(
        "ALTER TABLE ledger ADD branch INT DEFAULT 7; ALTER TABLE ledger DROP COLUMN note; ALTER TABLE ledger "
            + retyping("amount")
            + "DECIMAL(20,3)");
    merge();
    assertThat(table()).isEqualTo(truth()).contains("1,1.250,10,7");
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
  void rangesAndMarksHoldForEveryOrderedType(String standard) throws Exception {
    String type = typeName(standard);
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

  String typeName(String standard) {
    return standard;
  }

  @Test
  void aSchemaIsReadFromOneSnapshotWhileMoneyMovesBetweenItsTables() throws Exception {
    assumeThat(source.url()).as("a server that has snapshots").doesNotStartWith("jdbc:h2:");
    String schema = newSchema();
    for (String table : List.of("a", "b", "c")) {
      source.execute(
          "CREATE TABLE %1$s.%2$s (id INT PRIMARY KEY, n INT); INSERT INTO %1$s.%2$s VALUES (1, 0)"
              .formatted(schema, table));
    }
    AtomicBoolean done = new AtomicBoolean();
    CountDownLatch moved = new CountDownLatch(1);
    FutureTask<Boolean> transfers =
        new FutureTask<>(
            () -> {
              try (Connection connection = source.connect();
                  Statement statement = connection.createStatement()) {
                connection.setAutoCommit(false);
                while (!done.get()) {
                  statement.execute(
                      "UPDATE %1$s.a SET n = n - 2; UPDATE %1$s.b SET n = n + 1; UPDATE %1$s.c SET n = n + 1"
                          .formatted(schema));
                  connection.commit();
                  moved.countDown();
                  Thread.sleep(1);
                }
                return true;
              } finally {
                moved.countDown();
              }
            });
    new Thread(transfers).start();
    moved.await();
    Ran ran = sync("--schema=" + schema);
    done.set(true);
    transfers.get();
    ran.done();
    assertThat(json("SELECT a.n + b.n + c.n total, c.n > 0 moved FROM a, b, c"))
        .isEqualTo("{\"total\":0,\"moved\":true}");
  }
}
