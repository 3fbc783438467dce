package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.run.json.StoredJson;
import io.zferry.run.stats.RunStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What sync refuses, rejects and reports, whatever its source is. */
class SyncGuardsTest extends SyncHarness {
  @Override
  Scratch newDatabase() throws SQLException {
    return H2SyncTest.embedded();
  }

  @Test
  void keptRowsStayUntilTheyAreDroppedOnPurpose() throws Exception {
    merge();
    source.execute(
        "DELETE FROM ledger WHERE id = 1; INSERT INTO ledger (id, version) VALUES (2, 40)");
    merge("--trust-version");
    merge("--keep-deleted");
    assertThat(tryMerge().ended(1)).contains("--keep-deleted", "--drop-kept-rows");
    assertThat(tryMerge("--keep-deleted", "--mode=replace").ended(1)).contains("--drop-kept-rows");
    assertThat(tryMerge("--keep-deleted", "--key=version").ended(1)).contains("--drop-kept-rows");
    assertThat(sync("--source=ledger", "--mode=replace").ended(1)).contains("--drop-kept-rows");
    assertThat(sync("--source=ledger", "--mode=append").ended(1)).contains("would repeat its keys");
    assertThat(table()).hasSize(4);
    assertThat(merge("--drop-kept-rows", "--trust-version")).contains("1 deleted");
    assertThat(table()).isEqualTo(truth());
    merge();
  }

  @Test
  void aMassDeleteNeedsALimit() throws Exception {
    merge();
    source.execute("DELETE FROM ledger");
    assertThat(tryMerge().ended(1)).contains("would delete 3 of the 3 rows", "--max-deletes 3");
    assertThat(tryMerge("--max-deletes=2", "--json").out()).contains("\"untouched\": true");
    assertThat(table()).hasSize(3);
    merge("--max-deletes=100%");
    assertThat(table()).isEmpty();
  }

  @Test
  void aTableThatFollowsAnotherSourceIsLeftAlone() throws Exception {
    merge();
    String query = "--query=SELECT * FROM ledger WHERE id = 1 -- one\n;";
    assertThat(sync(query, "--table=ledger", "--key=id", "--version-column=version").ended(1))
        .contains("was synced with another database, source");
    assertThat(sync(query, "--table=ledger", "--mode=replace").ended(1)).contains("--new-source");
    assertThat(sync("--source=ledger").ended(1)).contains("already has rows");
    assertThat(table()).hasSize(3);
    sync(query, "--table=ledger", "--mode=replace", "--new-source").done();
    // A full run's query may name the day.
    sync("--query=SELECT * FROM ledger WHERE id = 50", "--table=ledger", "--mode=replace").done();
    assertThat(table()).containsExactly("50,2.50,b,20");
    createSource();
    assertThat(
            sync("--query=SELECT * FROM ledger WHERE id = 50", "--table=ledger", "--mode=replace")
                .ended(1))
        .contains("--new-source");
  }

  @Test
  void aFullRunRefusesARowThatWasReadTwice() throws Exception {
    assertThat(
            sync(
                    "--query=SELECT * FROM ledger UNION ALL SELECT * FROM ledger WHERE id = 1",
                    "--key=id",
                    "--table=t")
                .ended(1))
        .contains("occur in more than one row");
  }

  @Test
  void theChangesAreCountedInTheSummaryTheSidecarAndTheReport() throws Exception {
    merge();
    source.execute(
        "DELETE FROM ledger WHERE id = 1; UPDATE ledger SET version = 31 WHERE id = 50; INSERT INTO ledger (id, version) VALUES (2, 40), (3, 41)");
    assertThat(merge()).contains("2 inserted, 1 updated, 1 unchanged, 1 deleted");
    String stats = folder.resolve("ledger.stats.json").toString();
    assertThat(Files.readString(Path.of(stats))).contains("\"inserted\": 2");
    assertThat(Ran.of("report", stats, "--output=-").done())
        .contains("2 inserted, 1 updated, 1 unchanged, 1 deleted");
  }

  @Test
  void aRejectedChangeTakesItsOldRowAwayUntilItIsCorrected() throws Exception {
    merge();
    source.execute(
        "UPDATE ledger SET note = CHAR(55357), version = 40 WHERE id = 1; UPDATE ledger SET version = 50 WHERE id = 99");
    assertThat(tryMerge().ended(1)).contains("Column NOTE holds half", "--max-rejects is 0");
    assertThat(table()).hasSize(3);

    // The second run finds the row below the mark, while it publishes.
    for (int night = 0; night < 2; night++) {
      RunStats stats =
          StoredJson.read(RunStats.class, "", merge("--max-rejects=1", "--json").getBytes(UTF_8));
      assertThat(stats.recordsRejected()).isOne();
      assertThat(Files.readAllLines(Path.of(stats.rejectsFile())))
          .singleElement()
          .asString()
          .contains("\"field\":\"NOTE\"", "\"ID\":1");
      assertThat(table()).containsExactly("50,2.50,b,20", "99,,,50");
    }
    assertThat(
            Ran.of("report", folder.resolve("ledger.stats.json").toString(), "--output=-").done())
        .contains("half of a UTF-16 pair");
    assertThat(tryMerge("--max-rejects=10%").ended(1))
        .contains("1 of 2 rows were rejected", "ledger.failed.rejects.jsonl");

    source.execute("UPDATE ledger SET note = 'good' WHERE id = 1");
    assertThat(merge()).doesNotContain("Rejected");
    assertThat(table()).isEqualTo(truth());
  }

  @Test
  void textInABinaryColumnIsReadInItsCodePage() throws Exception {
    source.execute("CREATE TABLE t AS SELECT X'C1C2C3C4' code, X'00FF' raw");
    sync("--source=t", "--bit-data=code=037").done();
    assertThat(json("FROM t")).isEqualTo("{\"CODE\":\"ABCD\",\"RAW\":\"AP8=\"}");
  }

  @Test
  void aJobFileDoesNotAppendADatabasesRowsWhichARerunWouldDouble() throws Exception {
    Files.writeString(folder.resolve("pw"), source.password());
    Path job =
        Files.writeString(
            folder.resolve("night.yaml"),
            """
            defaults: {warehouse: w.duckdb, mode: append, jdbc: "%s", user: sa, password: "file:pw"}
            datasets:
              book: {source: ledger}
            """
                .formatted(source.url()));

    assertThat(Ran.of("run", job.toString()).ended(1))
        .contains("line 3: book: A job file cannot append a database's rows");
    assertThat(folder.resolve("w.duckdb")).doesNotExist();
  }

  @Test
  void tablesOfADatabaseStandInAJobFileBesideDatasets() throws Exception {
    source.execute(
        "CREATE SCHEMA bank; CREATE TABLE bank.rates (id INT PRIMARY KEY); INSERT INTO bank.rates VALUES (7)");
    Files.writeString(folder.resolve("pw"), source.password());
    Files.writeString(folder.resolve("r.cpy"), "       01 R.\n         05 N PIC 99.\n");
    Files.write(folder.resolve("n.dat"), "42".getBytes("IBM037"));
    String job =
        Files.writeString(
                folder.resolve("night.yaml"),
                """
        defaults: {warehouse: w.duckdb, mode: replace, jdbc: "%s", user: sa, password: "file:pw"}
        datasets:
          numbers: {data: n.dat, copybook: r.cpy, framing: fixed}
          book: {source: ledger, version-column: version}
          bank: {schema: bank, prefix: b_}
          lost: {schema: nowhere}
        """
                    .formatted(source.url()))
            .toString();
    assertThat(Ran.of("run", job, "--check", "--only=book,bank").done()).contains("Checked 2");
    assertThat(folder.resolve("w.duckdb")).doesNotExist();
    Ran night = Ran.of("run", job);
    assertThat(night.ended(1)).contains("lost: The database has no schema nowhere");
    assertThat(night.out())
        .containsPattern("bank.RATES +loaded +1")
        .contains("1 of 4 datasets failed");
    assertThat(json("SELECT n, id, (SELECT count(*) FROM book) book FROM numbers, b_rates"))
        .isEqualTo("{\"N\":42,\"ID\":7,\"book\":3}");
    assertThat(Ran.of("run", job, "--only=book").done()).containsPattern("book +loaded +1 ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --source=ledger --keep-deleted | need --version-column
          --source=ledger --partitions=0 | --partitions must be from 1
          --source=ledger --mode=append --version-column=version | --mode append does not apply
          --source=ledger --mode=merge | A sync has no --mode merge
          --source=ledger --version-column=version --version-column=id | one --version-column
          --source=ledger --query=TABLE~ledger | exactly one source
          --source=a.b.c.d | TABLE or SCHEMA.TABLE
          --source=ledger --tables=ledger | need --schema
          --source=ledger --bit-data=note=037 | no binary column of that name
          --source=ledger --apply | --apply needs --schema-only
          --source=ledger --to-user=sa | --to-jdbc URL
          --source=ledger --to-jdbc=jdbc:h2:mem: | --warehouse applies to a warehouse
          --query=TABLE~ledger | Set one with --table
          --query=SELECT~nosuch~FROM~ledger --table=t | Reading the source failed
          --query=SELECT~CAST(id~AS~REAL)~k,version~FROM~ledger --table=t --key=k --version-column=version | cannot be floating-point
          --schema=public --key=id | --key applies to one table
          --schema=public --leave-out=ledger | has no table to sync
          """)
  void aMistakeIsNamedAndMakesNoTable(String options, String cause) throws IOException {
    Ran ran = sync(words(options));
    assertThat(ran.status()).isNotZero();
    assertThat(ran.err()).contains(cause);
    assertThat(folder.resolve("w.duckdb")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --schema=public | SELECT 1 | --schema needs --schema-only
          --schema=public --schema-only --table=t | SELECT 1 | --schema cannot be used with
          --query=TABLE~ledger | SELECT 1 | Set one with --table
          --source=ledger --schema-only --apply | CREATE TABLE ledger (id INT, amount DECIMAL(12,4)) | neither type holds all values
          --source=ledger --schema-only --apply | CREATE VIEW ledger AS SELECT 1 AS id | ALTER TABLE
          --query=SELECT~id~FROM~ledger --table=t | CREATE TABLE t (a INT, id INT GENERATED ALWAYS AS (a)) | computes all of these columns
          """)
  void aMistakeInACopyIsNamed(String options, String before, String cause) throws Exception {
    Scratch target = newDatabase();
    target.execute(before);
    Ran ran = copy(target, words(options));
    assertThat(ran.status()).isNotZero();
    assertThat(ran.err()).contains(cause);
  }

  /** Spaces part the arguments, and ~ is a space inside one. */
  private static String[] words(String options) {
    return Stream.of(options.split(" ")).map(word -> word.replace('~', ' ')).toArray(String[]::new);
  }

  @Test
  void aTableOfAQueryIsNotMergedIntoUntilItIsReloaded() throws Exception {
    sync("--query=TABLE ledger", "--table=ledger").done();
    assertThat(
            sync("--query=TABLE ledger", "--table=ledger", "--key=id", "--version-column=version")
                .ended(1))
        .contains("was filled from a query in full");
  }

  @Test
  void twoTablesNeverShareAName() throws Exception {
    source.execute("DROP TABLE ledger; CREATE TABLE \"A B\" (id INT); CREATE TABLE a_b (id INT)");
    assertThat(sync("--schema=public").ended(1)).contains("would both be named");
  }

  @Test
  void aLargeFileIsNoPassword() throws IOException {
    Path file = Files.writeString(folder.resolve("large"), "x".repeat(1 << 20));
    assertThat(
            Ran.of(
                    "sync",
                    "--jdbc=" + source.url(),
                    "--user=sa",
                    "--password=file:" + file,
                    "--source=ledger",
                    warehouse())
                .ended(1))
        .contains("one line of UTF-8 text")
        .doesNotContain("xxxx");
  }
}
