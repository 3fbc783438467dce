package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** What a copy into another database must do with every kind of database. */
abstract class CopyContract extends SyncHarness {
  @Test
  void aCopyKeepsIdentityValuesAndLeavesComputedColumnsOut() throws Exception {
    Scratch target = newDatabase();
    target.execute(
        "CREATE TABLE ledger (id INT "
            + identity()
            + " PRIMARY KEY, amount DECIMAL(12,2), note VARCHAR(40), version BIGINT GENERATED ALWAYS AS (amount * 4)"
            + stored()
            + ")");
    copy(target, "--source=ledger").done();
    assertThat(target.rows("SELECT id, version FROM ledger ORDER BY 1"))
        .containsExactly("1,5", "50,10", "99,");
  }

  @Test
  void aReplaceDoesNotCascadeIntoOtherTables() throws Exception {
    Scratch target = newDatabase();
    copy(target, "--source=ledger").done();
    target.execute(
        "CREATE TABLE entries (id INT, FOREIGN KEY (id) REFERENCES ledger (id) ON DELETE CASCADE); INSERT INTO entries VALUES (50)");
    assertThat(copy(target, "--source=ledger", "--mode=replace").ended(1))
        .containsIgnoringCase("entries that refer to them");
    assertThat(target.rows("SELECT id FROM entries")).containsExactly("50");
  }

  @Test
  void aReplaceThatWouldEmptyTheTargetNeedsALimit() throws Exception {
    Scratch target = newDatabase();
    copy(target, "--source=ledger").done();
    source.execute("DELETE FROM ledger");
    assertThat(copy(target, "--source=ledger", "--mode=replace").ended(1))
        .contains("would delete 3 of the 3 rows", "--max-deletes 3");
    assertThat(target.rows("SELECT id FROM ledger")).hasSize(3);
    copy(target, "--source=ledger", "--mode=replace", "--max-deletes=3").done();
    assertThat(target.rows("SELECT id FROM ledger")).isEmpty();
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
    assumeThat(source.url())
        .as("a database whose routines are copied")
        .doesNotStartWith("jdbc:mariadb:");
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

  String identity() {
    return "GENERATED ALWAYS AS IDENTITY";
  }

  String stored() {
    return " STORED";
  }

  /** The DDL of a function that doubles an integer. */
  abstract String doubling(String name);
}
