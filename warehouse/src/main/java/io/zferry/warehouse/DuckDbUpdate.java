package io.zferry.warehouse;

import static java.util.Objects.requireNonNull;

import io.zferry.run.stats.RowChanges;
import io.zferry.run.table.FirstRow;
import io.zferry.run.table.History;
import io.zferry.run.table.LoadMerge;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.MergeCounts;
import io.zferry.run.table.Overwrite;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.SqlDialect;
import io.zferry.run.table.StagedTable;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.TableSchema;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One transaction that merges a load into its table, or overwrites some rows of its tables. */
final class DuckDbUpdate {
  private final DuckDbSession session;
  private final String file;

  DuckDbUpdate(DuckDbSession session, String file) {
    this.session = session;
    this.file = file;
  }

  List<RowChanges> run(RunKey run, List<LoadRequest> loads) throws SQLException {
    List<DuckDbTable> tables =
        loads.stream().map(load -> new DuckDbTable(load.table(), load.schema())).toList();
    RunKey.requireDistinct(tables.stream().map(DuckDbTable::key).toList());
    List<StagedTable> staged =
        IntStream.range(0, loads.size())
            .mapToObj(
                i ->
                    new StagedTable(
                        loads.get(i),
                        SqlDialect.DUCKDB,
                        tables.get(i).sql(),
                        DuckDbLoad.files(loads.get(i)),
                        "TRUE"))
            .toList();
    session.execute("BEGIN");
    List<RowChanges> made = new ArrayList<>();
    for (int i = 0; i < loads.size(); i++) {
      LoadRequest load = loads.get(i);
      DuckDbLedger ledger = new DuckDbLedger(session, run, tables.get(i), load);
      Optional<RowChanges> earlier = ledger.madeEarlier();
      if (earlier.isPresent()) {
        made.add(earlier.get());
        continue;
      }
      TableSchema columns = tables.get(i).prepare(session);
      DuckDbTotals.reconcile(session, staged.get(i).staged(), load);
      made.add(
          load.table().mode() == TableTarget.Mode.MERGE
              ? merge(staged.get(i), columns)
              : overwrite(Overwrite.of(staged.get(i), staged, this::query), tables.get(i)));
      ledger.record(made.get(i));
    }
    session.commit();
    return made;
  }

  private RowChanges merge(StagedTable table, TableSchema columns) throws SQLException {
    LoadMerge merge = new LoadMerge(table);
    session.memory().raise();
    merge.requireSoundKeys(this::query);
    execute(merge.keepEffects());
    session.memory().restore(0);
    MergeCounts counts = merge.count(this::query);
    delete(merge.deletes(counts), counts.tableRows());
    execute(merge.inserts(counts));
    session.execute(merge.reconcile(counts));
    if (requireNonNull(table.load().matching()).history()) {
      DuckDbTable history =
          new DuckDbTable(History.target(table.load().table()), History.schema(columns));
      history.prepare(session);
      List<String> statements = new History(table, history.sql(), Instant.now()).statements();
      delete(statements.subList(0, 1), history.rows(session));
      execute(statements.subList(1, statements.size()));
    }
    return counts.changes();
  }

  private RowChanges overwrite(Overwrite overwrite, DuckDbTable table) throws SQLException {
    session.memory().raise();
    RowChanges changes = overwrite.count(this::query);
    session.memory().restore(0);
    if (changes.changesRows()) {
      delete(
          changes.deleted() + changes.unchanged() > 0 ? List.of(overwrite.delete()) : List.of(),
          table.rows(session));
      execute(List.of(overwrite.insert(), overwrite.reconcile()));
    }
    return changes;
  }

  /** Runs statements that leave old versions of rows in memory. */
  private void delete(List<String> statements, long tableRows) throws SQLException {
    if (!statements.isEmpty()) {
      session.memory().lift();
      execute(statements);
      session.memory().restore(tableRows);
    }
  }

  private void execute(List<String> statements) throws SQLException {
    for (String statement : statements) {
      session.execute(statement);
    }
  }

  private FirstRow query(String sql) {
    return DuckDbMerge.query(session, file, sql);
  }
}
