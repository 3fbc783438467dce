package io.zferry.warehouse;

import static io.zferry.warehouse.DuckDbSession.literal;

import io.zferry.run.stats.RowChanges;
import io.zferry.run.table.Changes;
import io.zferry.run.table.FirstRow;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.MergeResult;
import io.zferry.run.table.MergeStatements;
import io.zferry.run.table.Position;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.SqlDialect;
import java.sql.SQLException;
import java.util.Optional;

/** One transaction that merges files into a table by key, and moves its position. */
final class DuckDbMerge {
  private static final DuckDbTable POSITIONS = DuckDbTable.named("zferry_internal.positions_v1");

  private final DuckDbSession session;
  private final String file;
  private final Changes changes;
  private final DuckDbTable table;

  DuckDbMerge(DuckDbSession session, String file, Changes changes) {
    this.session = session;
    this.file = file;
    this.changes = changes;
    table = new DuckDbTable(changes.rows().table(), changes.tableSchema());
  }

  static Optional<Position> position(DuckDbSession session, DuckDbTable table) throws SQLException {
    if (!POSITIONS.exists(session) || !table.exists(session)) {
      return Optional.empty();
    }
    String sql = "SELECT merge_number, run_key, position_text FROM " + rowOf(table);
    return firstRow(session, sql).position();
  }

  /** Ends a table's position, which no longer tells what the table holds. */
  static void forget(DuckDbSession session, DuckDbTable table) throws SQLException {
    if (POSITIONS.exists(session)) {
      session.execute("DELETE FROM " + rowOf(table));
    }
  }

  private static String rowOf(DuckDbTable table) {
    return POSITIONS.sql() + " WHERE table_name = " + literal(table.key());
  }

  MergeResult run(RunKey run) throws SQLException {
    session.execute("BEGIN");
    if (changes.isMade(run, position(session, table))) {
      session.execute("ROLLBACK");
      return MergeResult.MADE_EARLIER;
    }
    LoadRequest rows = changes.rows();
    String staged = changes.isSnapshot() ? table.sql() : DuckDbLoad.files(rows);
    MergeStatements sql =
        new MergeStatements(changes, SqlDialect.DUCKDB, table.sql(), staged, "TRUE");
    RowChanges made = RowChanges.NONE;
    if (changes.isSnapshot()) {
      long old = table.rows(session);
      made = changes.replacing(old);
      DuckDbLoad.fill(session, table, rows);
      sql.requireSoundKeys(this::scalar);
    } else if (rows.expected().rowsWritten() == 0 && !changes.dropsOthers()) {
      // Most of a library's tables have no changes in most runs.
      table.grow(session);
    } else {
      table.grow(session);
      DuckDbTotals.reconcile(session, staged, rows);
      sql.requireSoundKeys(this::scalar);
      Optional<String> stale = sql.lowestStale(this::scalar);
      if (stale.isPresent()) {
        return new MergeResult(null, stale);
      }
      made = sql.count(this::query).allowed(changes);
      change(sql);
    }
    advance(run);
    session.commit();
    return MergeResult.made(made);
  }

  private void change(MergeStatements sql) throws SQLException {
    long columns = session.number("SELECT count(*) FROM (DESCRIBE " + table.sql() + ")");
    if (columns > changes.tableSchema().columns().size()) {
      // Only an update spares the other columns. It keeps every old value in memory.
      session.memory().liftForGood();
      session.execute(sql.merge());
      return;
    }
    for (String lookup : sql.lookups()) {
      session.execute(lookup);
    }
    long rows = session.number("SELECT count(*) FROM " + table.sql());
    if (rows > 0) {
      session.memory().lift();
      for (String delete : sql.deletes()) {
        session.execute(delete);
      }
      session.memory().restore(rows);
    }
    session.execute(sql.insert());
  }

  private void advance(RunKey run) throws SQLException {
    POSITIONS.createIfMissing(
        session,
        "(table_name VARCHAR, merge_number BIGINT, run_key VARCHAR, position_text VARCHAR)");
    forget(session, table);
    String values =
        String.join(
            ", ",
            literal(table.key()),
            Long.toString(changes.after() + 1),
            literal(run.text()),
            literal(changes.position()));
    session.execute("INSERT INTO " + POSITIONS.sql() + " VALUES (" + values + ")");
  }

  private Optional<String> scalar(String sql) {
    return query(sql).text(0);
  }

  private FirstRow query(String sql) {
    return query(session, file, sql);
  }

  static FirstRow query(DuckDbSession session, String file, String sql) {
    try {
      return firstRow(session, sql);
    } catch (SQLException e) {
      throw DuckDbErrors.worded(file, e);
    }
  }

  private static FirstRow firstRow(DuckDbSession session, String sql) throws SQLException {
    FirstRow first = new FirstRow();
    DuckDbResults.small(session, sql, first);
    return first;
  }
}
