package io.zferry.warehouse;

import static io.zferry.warehouse.DuckDbSession.literal;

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
  private static final DuckDbTable RUNS = DuckDbTable.named("zferry_internal.runs_v1");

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
    RUNS.createIfMissing(
        session, "(run_key VARCHAR, table_name VARCHAR, rows_loaded BIGINT, loaded_at TIMESTAMP)");
    List<Long> counts = new ArrayList<>();
    for (int i = 0; i < tables.size(); i++) {
      counts.add(loadOnce(session, tables.get(i), deliveries.get(i)));
    }
    session.commit();
    return counts;
  }

  private long loadOnce(DuckDbSession session, DuckDbTable table, LoadRequest delivery)
      throws SQLException {
    String key = literal(run.text()) + ", " + literal(table.key());
    List<List<String>> earlier =
        session.rows(
            "SELECT rows_loaded FROM "
                + RUNS.sql()
                + " WHERE (run_key, table_name) = ("
                + key
                + ")");
    if (!earlier.isEmpty()) {
      long rows = Long.parseLong(earlier.get(0).get(0));
      delivery.reconcileRows(rows);
      return rows;
    }
    long rows = fill(session, table, delivery);
    DuckDbMerge.forget(session, table);
    session.execute("INSERT INTO " + RUNS.sql() + " VALUES (" + key + ", " + rows + ", now())");
    return rows;
  }

  /** Puts a delivery's rows in their table, and returns their reconciled count. */
  static long fill(DuckDbSession session, DuckDbTable table, LoadRequest delivery)
      throws SQLException {
    table.prepare(session);
    String newRows = rowsToCome(session, table, delivery.schema());

    session.execute("INSERT INTO " + table.sql() + " BY NAME FROM " + files(delivery));
    return DuckDbTotals.reconcile(session, newRows, delivery);
  }

  /** A relation of a delivery's rows. */
  static String files(LoadRequest delivery) {
    return delivery.files().stream()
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
