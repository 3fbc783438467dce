package io.zferry.warehouse;

import static io.zferry.warehouse.DuckDbSession.literal;

import io.zferry.run.stats.RowChanges;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.RunKey;
import io.zferry.schema.TableSchema;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One run's transaction. */
final class DuckDbLoad {

  private final RunKey run;
  private final List<LoadRequest> deliveries;
  private final List<DuckDbTable> tables;

  DuckDbLoad(RunKey run, List<LoadRequest> deliveries) {
    this.run = run;
    this.deliveries = deliveries;
    tables = deliveries.stream().map(each -> new DuckDbTable(each.table(), each.schema())).toList();
    RunKey.requireDistinct(tables.stream().map(DuckDbTable::key).toList());
  }

  List<Long> run(DuckDbSession session) throws SQLException {
    session.execute("BEGIN");
    List<DuckDbLedger> ledgers = new ArrayList<>();
    List<LoadRequest> repeats = new ArrayList<>();
    for (int i = 0; i < tables.size(); i++) {
      ledgers.add(new DuckDbLedger(session, run, tables.get(i), deliveries.get(i)));
      if (ledgers.get(i).isRepeat()) {
        repeats.add(deliveries.get(i));
      }
    }
    LoadRequest.requireAnyNew(deliveries, repeats);
    for (int i = 0; i < tables.size(); i++) {
      DuckDbLedger ledger = ledgers.get(i);
      if (ledger.madeEarlier().isPresent()) {
        deliveries.get(i).reconcileRows(ledger.madeEarlier().get().inserted());
      } else if (!ledger.isRepeat()) {
        ledger.requireNewFiles();
        ledger.record(new RowChanges(fill(session, tables.get(i), deliveries.get(i)), 0, 0, 0));
      }
    }
    session.commit();
    // Each count has been reconciled with the warehouse's own.
    return deliveries.stream().map(delivery -> delivery.expected().rowsWritten()).toList();
  }

  /** Puts a delivery's rows in their table, and returns their reconciled count. */
  static long fill(DuckDbSession session, DuckDbTable table, LoadRequest delivery)
      throws SQLException {
    table.prepare(session);
    return DuckDbImport.run(
        session, table, delivery, rowsToCome(session, table, delivery.schema()));
  }

  /** A relation of a delivery's rows. */
  static String files(LoadRequest delivery) {
    return files(delivery.files());
  }

  static String files(List<String> paths) {
    return paths.stream()
        .map(DuckDbLoad::exactly)
        .collect(Collectors.joining(", ", "read_parquet([", "], hive_partitioning = false)"));
  }

  /** A relation of the rows that are inserted after this call. */
  private static String rowsToCome(DuckDbSession session, DuckDbTable table, TableSchema schema)
      throws SQLException {
    if (schema.columns().stream().anyMatch(column -> column.name().equalsIgnoreCase("rowid"))) {
      // The column hides DuckDB's own, so the old rows must be read to be passed over.
      long old = session.number("SELECT count(*) FROM " + table.sql());
      return "(FROM " + table.sql() + " OFFSET " + old + ")";
    }
    long last = session.number("SELECT coalesce(max(rowid), -1) FROM " + table.sql());
    return table.sql() + " WHERE rowid > " + last;
  }

  /** DuckDB reads every file name as a pattern. */
  private static String exactly(String file) {
    return literal(Path.of(file).toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
  }
}
