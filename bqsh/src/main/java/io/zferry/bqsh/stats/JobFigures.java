package io.zferry.bqsh.stats;

import com.google.api.services.bigquery.model.DmlStatistics;
import com.google.api.services.bigquery.model.ExplainQueryStage;
import com.google.api.services.bigquery.model.ExplainQueryStep;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfigurationLoad;
import com.google.api.services.bigquery.model.JobStatistics;
import com.google.api.services.bigquery.model.JobStatistics2;
import com.google.api.services.bigquery.model.TableReference;
import io.zferry.bqsh.step.StepContext;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The row of LOAD_STATISTIC for a BigQuery job that has ended, well or not. */
public final class JobFigures {
  private JobFigures() {}

  public static StatsRow of(StepContext step, String type, Job job) {
    StatsRow row =
        new StatsRow(step, type, job.getJobReference().getJobId())
            .with("job_json", job.toString())
            .with("bq_job_id", job.getJobReference().getJobId())
            .with("bq_job_project", job.getJobReference().getProjectId())
            .with("bq_job_location", job.getJobReference().getLocation());
    JobStatistics statistics = Objects.requireNonNullElse(job.getStatistics(), new JobStatistics());
    JobConfigurationLoad load = job.getConfiguration().getLoad();
    if (load != null) {
      row.with("source", String.join(",", load.getSourceUris()))
          .with("destination", name(load.getDestinationTable()));
    }
    if (statistics.getLoad() != null && statistics.getLoad().getOutputRows() != null) {
      long rows = statistics.getLoad().getOutputRows();
      row.with("rows_read", rows + zeroIfAbsent(statistics.getLoad().getBadRecords()))
          .with("rows_written", rows)
          .with("rows_loaded", rows);
    }
    if (job.getConfiguration().getQuery() != null) {
      row.with("query", job.getConfiguration().getQuery().getQuery());
      JobStatistics2 query = statistics.getQuery();
      if (query != null) {
        addRows(
            row,
            query,
            query.getDdlTargetTable() != null
                ? query.getDdlTargetTable()
                : job.getConfiguration().getQuery().getDestinationTable());
        addCost(row, statistics, query);
      }
    }
    return row;
  }

  private static void addRows(StatsRow row, JobStatistics2 query, @Nullable TableReference target) {
    String statement = Objects.requireNonNullElse(query.getStatementType(), "");
    String destination = target == null ? null : name(target);
    String sources =
        orEmpty(query.getReferencedTables()).stream()
            .map(JobFigures::name)
            .filter(table -> !table.equals(destination))
            .collect(Collectors.joining(","));
    row.with("statement_type", query.getStatementType())
        .with("destination", destination)
        .with("source", sources.isEmpty() ? null : sources)
        .with("rows_affected", query.getNumDmlAffectedRows());
    DmlStatistics changes = Objects.requireNonNullElse(query.getDmlStats(), new DmlStatistics());
    if (statement.matches("INSERT|MERGE")) {
      row.with("rows_inserted", zeroIfAbsent(changes.getInsertedRowCount()));
    }
    if (statement.matches("UPDATE|MERGE")) {
      row.with("rows_updated", zeroIfAbsent(changes.getUpdatedRowCount()));
    }
    if (statement.matches("DELETE|MERGE")) {
      row.with("rows_deleted", zeroIfAbsent(changes.getDeletedRowCount()));
    }
    List<ExplainQueryStage> stages = orEmpty(query.getQueryPlan());
    if (statement.equals("INSERT")) {
      row.with("rows_written", zeroIfAbsent(changes.getInsertedRowCount()));
    } else if (statement.endsWith("SELECT") && !stages.isEmpty()) {
      row.with("rows_written", stages.get(stages.size() - 1).getRecordsWritten());
    }
  }

  private static void addCost(StatsRow row, JobStatistics times, JobStatistics2 query) {
    long bytes = zeroIfAbsent(query.getTotalBytesProcessed());
    long slots = zeroIfAbsent(query.getTotalSlotMs());
    if (times.getStartTime() != null && times.getEndTime() != null) {
      long running = times.getEndTime() - times.getStartTime();
      row.with("execution_ms", running)
          .with("queued_ms", times.getStartTime() - times.getCreationTime())
          .with("slot_utilization_rate", ratio(slots, running));
    }
    List<ExplainQueryStage> stages = orEmpty(query.getQueryPlan());
    List<ExplainQueryStep> steps =
        stages.stream().flatMap(stage -> orEmpty(stage.getSteps()).stream()).toList();
    long shuffled =
        stages.stream().mapToLong(stage -> zeroIfAbsent(stage.getShuffleOutputBytes())).sum();
    long spilled =
        stages.stream()
            .mapToLong(stage -> zeroIfAbsent(stage.getShuffleOutputBytesSpilled()))
            .sum();
    row.with("bytes_processed", bytes)
        .with("slot_ms", slots)
        .with("slot_ms_to_total_bytes_ratio", ratio(slots, bytes))
        .with("shuffle_bytes", shuffled)
        .with("shuffle_spill_bytes", spilled)
        .with("shuffle_bytes_to_total_bytes_ratio", ratio(shuffled, bytes))
        .with("shuffle_spill_bytes_to_shuffle_bytes_ratio", ratio(spilled, shuffled))
        .with("shuffle_spill_bytes_to_total_bytes_ratio", ratio(spilled, bytes))
        .with("bq_stage_count", stages.size())
        .with("bq_step_count", steps.size())
        .with(
            "bq_sub_step_count",
            steps.stream().mapToInt(step -> orEmpty(step.getSubsteps()).size()).sum())
        .with(
            "bq_stage_summary",
            stages.stream()
                .map(
                    stage ->
                        stage.getName()
                            + ": "
                            + zeroIfAbsent(stage.getRecordsRead())
                            + " records read, "
                            + zeroIfAbsent(stage.getRecordsWritten())
                            + " written")
                .collect(Collectors.joining("\n")));
  }

  private static double ratio(long part, long whole) {
    return whole == 0 ? 0 : (double) part / whole;
  }

  private static long zeroIfAbsent(@Nullable Long count) {
    return count == null ? 0 : count;
  }

  private static <T> List<T> orEmpty(@Nullable List<T> items) {
    return items == null ? List.of() : items;
  }

  private static String name(TableReference table) {
    return table.getProjectId() + "." + table.getDatasetId() + "." + table.getTableId();
  }
}
