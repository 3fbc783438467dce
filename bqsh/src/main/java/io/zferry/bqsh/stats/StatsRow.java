package io.zferry.bqsh.stats;

import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.step.Clients;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.bigquery.BigQueryClient;
import io.zferry.cloud.bigquery.Operations;
import io.zferry.error.ZferryException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row of LOAD_STATISTIC. It has the columns of both shapes that the table comes in. */
public final class StatsRow {
  /** The flags that say where the row goes. */
  public static final String FLAGS = "--stats_table= --project_id= --dataset_id= --location=";

  /** What the table's other shape calls a column. */
  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "job_step_name", "step_name",
          "rows_read", "records_in",
          "rows_written", "records_out",
          "shuffle_spill_bytes_to_shuffle_bytes_ratio", "shuffle_spill_to_shuffle_bytes_ratio",
          "shuffle_spill_bytes_to_total_bytes_ratio", "shuffle_spill_to_total_bytes_ratio");

  private final Map<String, String> cells = new HashMap<>();
  private final StepContext step;
  private final String jobId;

  public StatsRow(StepContext step, String type, String jobId) {
    this.step = step;
    this.jobId = jobId;
    with("job_type", type);
    with(
        "job_name",
        step.variables()
            .get("JOBNAME")
            .filter(name -> !name.startsWith("&"))
            .orElse(step.origin().jobName()));
    with("job_step_name", step.origin().step());
    with("job_date", DateTimeFormatter.ISO_LOCAL_DATE.format(symbol("JOBDATE", "uuMMdd")));
    with(
        "job_time",
        DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).format(symbol("JOBTIME", "HHmmss")));
  }

  /** The row of a command that runs no BigQuery job. */
  public static StatsRow of(StepContext step, String type) {
    return new StatsRow(step, type, step.newJobId(type));
  }

  private TemporalAccessor symbol(String variable, String pattern) {
    try {
      return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
          .parse(step.variables().get(variable).orElse(""));
    } catch (DateTimeParseException unresolved) {
      return step.start();
    }
  }

  public StatsRow with(String column, @Nullable String value) {
    if (value != null) {
      cells.put(column, value);
      cells.put(OTHER_NAMES.getOrDefault(column, column), value);
    }
    return this;
  }

  public StatsRow with(String column, @Nullable Number value) {
    return with(column, value == null ? null : value.toString());
  }

  /** Adds the row to {@code --stats_table}. As in the connector, a failure is only a warning. */
  public void insert(Arguments arguments) {
    arguments
        .text("--stats_table")
        .ifPresent(
            table -> {
              try {
                String project = Clients.project(arguments, step);
                with(
                    "job_id",
                    project + ":" + arguments.text("--location").orElse("US") + "." + jobId);
                with("timestamp", Instant.now().truncatedTo(ChronoUnit.MICROS).toString());
                BigQueryClient client = Clients.bigQuery(arguments, step);
                new Operations(client).insert(client.name(table), jobId, cells);
              } catch (ZferryException failed) {
                step.spool()
                    .print("Warning: no row was added to " + table + ". " + failed.getMessage());
              }
            });
  }
}
