package io.zferry.warehouse;

import io.zferry.cloud.bigquery.Operations;
import io.zferry.cloud.bigquery.ReadableTable;
import io.zferry.cloud.bigquery.TableName;
import io.zferry.rows.RowSet;
import io.zferry.rows.RowSource;
import io.zferry.run.table.QueryValue;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.SqlDialect;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.TableSchema;
import io.zferry.warehouse.compare.Engine;
import io.zferry.warehouse.compare.Relation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** BigQuery, for a comparison. Rows from elsewhere go into scratch tables, which also expire. */
public final class BigQueryWorkspace implements Engine, AutoCloseable {
  private final BigQueryWarehouse warehouse;
  private final TableName near;
  private final List<TableName> scratch = new ArrayList<>();

  /** The scratch tables are made in the dataset of {@code table}. */
  public BigQueryWorkspace(BigQueryWarehouse warehouse, String table) {
    this.warehouse = warehouse;
    near = warehouse.client().name(table);
  }

  public Relation table(String name, String table) throws IOException {
    try (RowSet rows = warehouse.readTable(table);
        RowSource source = rows.pieces().get(0).open()) {
      return new Relation(name, ReadableTable.everyRow(warehouse.client(), table), source.schema());
    }
  }

  /** Loads rows by way of an ORC file in a gs:// scratch folder. */
  public Relation load(String name, RowSet rows, String folder) throws IOException {
    String key = RunKey.random().text();
    FlatFile file =
        DuckDbWorkspace.copy(
            rows, new TableSchema(List.of()), warehouse.format(), folder + "/" + key);
    TableName table = near.sibling(TableName.COMPARED + key);
    scratch.add(table);
    TableTarget target =
        new TableTarget(table.toString(), TableTarget.Mode.CREATE, false, null, List.of());
    warehouse.load(key, List.of(FlatFile.delivery(target, List.of(file))));
    return new Relation(name, table.sql(), file.schema());
  }

  @Override
  public SqlDialect dialect() {
    return SqlDialect.BIGQUERY;
  }

  @Override
  public List<List<QueryValue>> rows(String sql) {
    return Engine.collect(out -> warehouse.query(sql, out));
  }

  @Override
  public String keep(String sql) {
    return "(" + sql + ")";
  }

  @Override
  public void close() {
    scratch.forEach(new Operations(warehouse.client())::delete);
  }
}
