package io.zferry.warehouse;

import io.zferry.run.stats.TableStats;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import io.zferry.stats.TableTotals;
import java.io.Serializable;
import java.util.List;

/** A scratch file of rows that came from a database, whose tables have no nested columns. */
public record FlatFile(String path, TableSchema schema, TableTotals totals)
    implements Serializable {
  /** Floating-point columns get no total, since NaN and the infinities have none. */
  public static TableStats stats(String table, TableSchema schema, List<FlatFile> files) {
    TableTotals totals =
        files.stream().map(FlatFile::totals).reduce(TableTotals::plus).orElseThrow();
    return new TableStats(
        table,
        totals.rows(),
        totals.rows(),
        List.of(),
        ColumnStatistics.of(schema, totals, ColumnType::isExactNumber));
  }

  /** One or more files of the same columns, in the order of their names. */
  public static LoadRequest delivery(TableTarget table, List<FlatFile> files) {
    // What BigQuery makes of an ORC file with no rows is not documented.
    List<String> filled =
        files.stream().filter(file -> file.totals.rows() > 0).map(FlatFile::path).sorted().toList();
    FlatFile first = files.get(0);
    return new LoadRequest(
        table,
        first.schema,
        filled.isEmpty() ? List.of(first.path) : filled,
        stats(table.name(), first.schema, files));
  }
}
