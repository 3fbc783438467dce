package io.zferry.database.copy;

import io.zferry.database.jdbc.Database;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.database.sink.BatchedInserts;
import io.zferry.database.sink.Cell;
import io.zferry.database.sink.CheckedRows;
import io.zferry.database.sink.TargetColumn;
import io.zferry.database.sink.TargetDatabase;
import io.zferry.database.sink.TargetTable;
import io.zferry.database.source.BadValue;
import io.zferry.database.source.Cells;
import io.zferry.database.source.Relation;
import io.zferry.database.source.SourceColumn;
import io.zferry.database.source.SourceReader;
import io.zferry.database.source.SourceRequest;
import io.zferry.error.ZferryException;
import io.zferry.files.CommitGate;
import io.zferry.options.DeleteLimit;
import io.zferry.run.table.TableTarget;
import io.zferry.run.table.TableTarget.Mode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies a table, view or query into another database, in one transaction. It starts no pipeline,
 * because a runner may repeat a step, and several connections cannot commit as one.
 */
public final class BulkCopy {
  /** A finished copy. */
  public record Done(SqlTable table, long rows) {}

  private final SourceReader source;
  private final Relation relation;
  private final TargetDatabase target;
  private final SqlDialect dialect;

  private BulkCopy(SourceReader source, Relation relation, TargetDatabase target) {
    this.source = source;
    this.relation = relation;
    this.target = target;
    dialect = target.dialect();
  }

  /**
   * With no table's name, the source's is taken. A table that is missing is created.
   *
   * @param limit the rows by which a replace may shrink the table
   */
  public static Done run(
      SourceRequest from, Database to, @Nullable String table, Mode mode, DeleteLimit limit) {
    // A batch then becomes a few large statements.
    Map<String, String> settings =
        to.dialect() == SqlDialect.POSTGRESQL ? Map.of("reWriteBatchedInserts", "true") : Map.of();
    try (SourceReader source = SourceReader.open(from.database(), null);
        TargetDatabase target = TargetDatabase.open(to, settings)) {
      Relation relation = Relation.of(source.connection(), from);
      return new BulkCopy(source, relation, target).copy(table, mode, limit);
    } catch (SQLException failed) {
      throw to.failure("Copying from " + from.database().url(), failed);
    }
  }

  private Done copy(@Nullable String table, Mode mode, DeleteLimit limit) throws SQLException {
    TableMatch match = TableMatch.of(source, relation, target, table);
    if (!match.exists()) {
      target.execute(match.statements().get(0));
      match = TableMatch.of(source, relation, target, table);
    }
    SqlTable name = match.name();
    List<SourceColumn> receivers = match.receivers();
    List<TargetColumn> columns =
        TargetTable.read(target.connection(), name)
            .named(receivers.stream().map(SourceColumn::name).toList());
    BatchedInserts batches = new BatchedInserts(target, name);
    CheckedRows checked = new CheckedRows(target.database(), name, columns, batches);
    long before = target.count(name);
    new TableTarget(name.toString(), mode, false, null, List.of()).allow(before > 0);
    if (mode == Mode.REPLACE) {
      new OldRows(target, name).delete();
    }
    long rows = insert(receivers, checked, batches);
    long added = target.count(name) - (mode == Mode.REPLACE ? 0 : before);
    if (added < rows) {
      throw ZferryException.data(
          "%s does not reconcile: %s rows were sent, but the table grew by %s. Nothing was committed.",
          name, rows, added);
    }
    if (mode == Mode.REPLACE) {
      limit.require(name.toString(), Math.max(0, before - rows), before);
    }
    CommitGate.pass();
    target.connection().commit();
    return new Done(name, rows);
  }

  private long insert(List<SourceColumn> receivers, CheckedRows rows, BatchedInserts batches)
      throws SQLException {
    try (Cells cells = source.select(relation, relation.columns(), "1 = 1")) {
      List<ColumnReader> transfers =
          IntStream.range(0, receivers.size())
              .mapToObj(
                  i ->
                      new ColumnReader(
                          cells, relation.columns().get(i), dialect, receivers.get(i), i + 1))
              .toList();
      while (cells.next(relation.name())) {
        List<Cell> row = new ArrayList<>(transfers.size());
        for (ColumnReader transfer : transfers) {
          row.add(transfer.read());
        }
        List<BadValue> warned = cells.warned(relation.columns());
        if (!warned.isEmpty()) {
          throw warned.get(0);
        }
        int batch = batches.waiting() + 1;
        rows.add(row);
        if (batches.waiting() == 0) {
          // A batch is bounded in bytes, so a fetch of as many rows is too.
          cells.result().setFetchSize(batch);
        }
      }
    } catch (BadValue bad) {
      throw ZferryException.data("%s: %s", relation.name(), bad.reason().message());
    }
    return rows.finish();
  }
}
