package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.Table;
import io.zferry.run.table.Changes;
import io.zferry.run.table.Position;
import io.zferry.run.table.RunKey;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A table's positions, in a table beside it. Rows are only added there, because transactions that
 * update one table cancel each other. They name the table's creation time, and so end with it. They
 * also name the series in its {@link PositionLabel}, which a load ends.
 */
final class BigQueryPositions {
  private static final TableSchema COLUMNS =
      new TableSchema(
          List.of(
              new ColumnSpec("table_name", ColumnType.TEXT, "The table, and when it was created"),
              new ColumnSpec("merge_number", ColumnType.INTEGER, "The highest is in force"),
              new ColumnSpec("run_key", ColumnType.TEXT, "The run that merged"),
              new ColumnSpec("position_text", ColumnType.TEXT, "Where the next run starts")));

  private final BigQueryClient client;
  private final TableName name;
  private final TableName positions;
  private final Jobs jobs;

  BigQueryPositions(BigQueryClient client, TableName name, Jobs jobs) {
    this.client = client;
    this.name = name;
    this.jobs = jobs;
    positions = beside(name);
  }

  static TableName beside(TableName table) {
    return table.sibling("zferry_positions_v1");
  }

  Optional<Position> read() {
    Optional<Table> table = client.find(name);
    if (table.isEmpty() || client.find(positions).isEmpty()) {
      return Optional.empty();
    }
    JobConfiguration query =
        with(
            Map.of("table_name", identity(table.get())),
            "SELECT merge_number, run_key, position_text FROM "
                + positions.sql()
                + " WHERE table_name = @table_name ORDER BY merge_number DESC LIMIT 1");
    return new Queries(client).firstRow(jobs, query).position();
  }

  /**
   * Runs statements in one transaction with the step to the next position. The job's id names the
   * step and not the run, so of two runs that start from one position only one can succeed.
   *
   * @param series the table's series of positions when the merge began
   */
  void advance(RunKey run, String series, Changes changes, List<String> statements) {
    client.createIfMissing(positions, new Table(), BigQuerySchemas.fields(COLUMNS));
    Table table = client.get(name);
    String present = PositionLabel.series(table);
    // A snapshot that recreates the table may leave it without labels.
    if (!present.equals(series) && !(present.isEmpty() && changes.isSnapshot())) {
      throw changes.overtaken();
    }
    List<String> script = new ArrayList<>(List.of("BEGIN TRANSACTION"));
    script.add(
        "SELECT IF(COUNT(*) = 0, 0, ERROR('The position has moved')) FROM "
            + positions.sql()
            + " WHERE table_name = @table_name AND merge_number > "
            + changes.after());
    script.addAll(statements);
    script.add(
        "INSERT INTO "
            + positions.sql()
            + " (table_name, merge_number, run_key, position_text) VALUES (@table_name, "
            + (changes.after() + 1)
            + ", @run_key, @position_text)");
    script.add("COMMIT TRANSACTION");
    String step =
        table.getCreationTime()
            + present
            + "_"
            + client.get(positions).getCreationTime()
            + "_"
            + changes.after();
    jobs.run(
        Jobs.name(new RunKey("merge"), step, name),
        with(
            Map.of(
                "table_name", identity(table),
                "run_key", run.text(),
                "position_text", changes.position()),
            String.join(";\n", script)));
  }

  private String identity(Table table) {
    return name.table() + "@" + table.getCreationTime() + PositionLabel.series(table);
  }

  private static JobConfiguration with(Map<String, String> texts, String sql) {
    return QueryParameters.addTo(
        Jobs.sql(sql),
        texts.entrySet().stream()
            .map(text -> QueryParameters.of(text.getKey(), "STRING", text.getValue()))
            .toList());
  }
}
