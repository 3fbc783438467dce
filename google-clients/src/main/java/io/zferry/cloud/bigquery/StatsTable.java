package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.QueryParameter;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.gson.Gson;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.RunKey;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A table with one row for each table that a run loaded. */
public final class StatsTable {
  private record Cell(String name, String type, @Nullable String value, String description) {}

  private final BigQueryClient client;
  private final TableName name;

  public StatsTable(BigQueryClient client, String table) {
    this.client = client;
    this.name = client.name(table);
  }

  /** Adds the run's rows unless they are there, and creates the table if it is missing. */
  public void record(RunKey run, RunStats stats) {
    Jobs jobs = client.jobsNear(name);
    for (int i = 0; i < stats.tables().size(); i++) {
      TableStats table = stats.tables().get(i);
      String target =
          table.rowsLoaded() == null ? table.name() : client.name(table.name()).toString();
      List<Cell> row = row(run, stats, target, table);
      if (client.find(name).isEmpty()) {
        client.createIfMissing(name, new Table(), row.stream().map(StatsTable::field).toList());
      }
      jobs.run(Jobs.name(run, "stats" + i, name), insert(row));
    }
  }

  private static List<Cell> row(RunKey run, RunStats stats, String name, TableStats table) {
    Map<String, String> totals = new LinkedHashMap<>();
    for (TableStats.ColumnStats column : table.columns()) {
      if (column.total() != null) {
        totals.put(column.name(), column.total().toPlainString());
      }
    }
    Instant finished = Instant.parse(stats.finishedAt()).truncatedTo(ChronoUnit.MICROS);
    Gson gson = new Gson();
    return List.of(
        new Cell("run_key", "STRING", run.text(), "The same in every row of one run"),
        new Cell("finished_at", "TIMESTAMP", finished.toString(), "When the run ended"),
        new Cell("table_name", "STRING", name, "The table or folder that was loaded"),
        count("rows_written", table.rowsWritten(), "Rows decoded for this table"),
        count("rows_loaded", table.rowsLoaded(), "BigQuery's own count of them"),
        count("records_read", stats.recordsRead(), "Data records of the whole run"),
        count("records_rejected", stats.recordsRejected(), "Rejects of the whole run"),
        count("bytes_read", stats.bytesRead(), "Input bytes of the whole run"),
        new Cell("rejects_file", "STRING", stats.rejectsFile(), "Where the rejects are"),
        new Cell(
            "inputs", "STRING", gson.toJson(stats.inputs()), "Datasets and checksums, as JSON"),
        new Cell("control_totals", "STRING", gson.toJson(totals), "Exact sums by column, as JSON"),
        new Cell("copybook_sha256", "STRING", stats.copybookSha256(), "The copybook's hash"),
        count("decode_millis", stats.timings().decodeMillis(), "Time spent decoding"),
        count("load_millis", stats.timings().loadMillis(), "Time spent loading"));
  }

  private static Cell count(String name, @Nullable Long value, String description) {
    return new Cell(name, "INT64", value == null ? null : value.toString(), description);
  }

  private static TableFieldSchema field(Cell cell) {
    return new TableFieldSchema()
        .setName(cell.name())
        .setType(cell.type())
        .setDescription(cell.description());
  }

  private JobConfiguration insert(List<Cell> row) {
    StringJoiner columns = new StringJoiner(", ");
    StringJoiner values = new StringJoiner(", ");
    List<QueryParameter> parameters = new ArrayList<>();
    for (Cell cell : row) {
      if (cell.value() != null) {
        columns.add(cell.name());
        values.add("@" + cell.name());
        parameters.add(QueryParameters.of(cell.name(), cell.type(), cell.value()));
      }
    }
    return QueryParameters.addTo(
        Jobs.sql("INSERT INTO " + name.sql() + " (" + columns + ") VALUES (" + values + ")"),
        parameters);
  }
}
