package io.zferry.bqsh.bq;

import com.google.api.client.util.Data;
import com.google.api.services.bigquery.model.ErrorProto;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.QueryParameter;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.script.SqlScript;
import io.zferry.bqsh.stats.JobFigures;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.bqsh.storage.GsutilCp;
import io.zferry.cloud.Backoff;
import io.zferry.cloud.bigquery.QueryParameters;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs SQL as one script, or as a job for each statement. Its rows are not printed. */
public final class BqQuery implements Command {
  private static final int CONFLICT_RETRIES = 5;

  @Override
  public Syntax syntax() {
    return QueryFlags.addTo(TableFlags.addTo(Bq.syntax("query", 0, 3)))
        .honours(
            "--sync|--synchronous_mode --split_sql -m|--allow_multiple_queries --parameters= --replace --append_table --schema_update_option=")
        .differs("--label=", "It labels the job. The open-source connector ignored it.")
        .idle("--create_if_needed --report_row_limit= " + GsutilCp.SERVER_FLAGS)
        .refuses("--follow", "no report is written to AUDITL.")
        .refuses(
            "--parameters_from_file= --destination_schema= --external_table_definition=",
            "the open-source connector ignored it. Leave it out.");
  }

  @Override
  public void run(Arguments arguments, StepContext step) {
    // The connector's own example names a table and a URI here, to no effect.
    if (arguments.operands().stream().anyMatch(operand -> operand.matches("(?s).*\\s.*"))) {
      throw arguments.refusal("SQL goes in DD QUERY or in --sql, not in an operand.");
    }
    if (!arguments.operands().isEmpty()) {
      step.spool()
          .print(
              "Warning: bq query does nothing with "
                  + String.join(" ", arguments.operands())
                  + ".");
    }
    Bq bq = new Bq(arguments, step);
    String sql = bq.sql();
    boolean split =
        arguments.flag("--allow_multiple_queries")
            || arguments.flag("--split_sql", !step.dialect().isOpenSource());
    List<String> statements = split ? SqlScript.split(sql) : List.of(sql);
    for (int i = 0; i < statements.size(); i++) {
      JobConfiguration work = job(bq, statements.get(i));
      // Statements keep their order, so only the last can be left running.
      if (arguments.flag("--dry_run") || !bq.waits() && i == statements.size() - 1) {
        Bq.succeeded(bq.start("query", work));
      } else {
        Job job = runPastConflicts(bq, work, step);
        JobFigures.of(step, "query", job).insert(arguments);
        Bq.succeeded(job);
      }
    }
  }

  /** A single statement that lost to another's update has changed nothing, so it may run again. */
  private static Job runPastConflicts(Bq bq, JobConfiguration work, StepContext step) {
    boolean single = SqlScript.split(work.getQuery().getQuery()).size() == 1;
    Backoff pause = new Backoff(step.connection().to("bigquery"));
    for (int retries = 0; ; retries++) {
      Job job = bq.await(bq.start("query", work));
      ErrorProto error = job.getStatus().getErrorResult();
      boolean atomic =
          single && (job.getStatistics() == null || job.getStatistics().getNumChildJobs() == null);
      if (error == null
          || !atomic
          || retries == CONFLICT_RETRIES
          || !String.valueOf(error.getMessage()).contains("Could not serialize access")) {
        return job;
      }
      step.spool().print("The statement conflicted with another update. Retrying.");
      pause.sleep();
    }
  }

  private static JobConfiguration job(Bq bq, String sql) {
    TableFlags flags = new TableFlags(bq.arguments);
    JobConfiguration work = QueryFlags.job(bq, sql).setLabels(flags.labels());
    JobConfigurationQuery query =
        work.getQuery().setDestinationEncryptionConfiguration(flags.encryption());
    if (query.getDestinationTable() != null) {
      query
          .setWriteDisposition(flags.writeDisposition())
          .setTimePartitioning(flags.partitioning(true))
          .setClustering(flags.clustering())
          .setSchemaUpdateOptions(flags.list("--schema_update_option"));
    }
    return QueryParameters.addTo(
        work,
        bq.arguments.list("--parameters").stream()
            .map(text -> parameter(text, bq.arguments))
            .toList());
  }

  private static QueryParameter parameter(String text, Arguments arguments) {
    String[] parts = text.split(":", 3);
    if (parts.length < 3) {
      throw arguments.refusal(
          "--parameters takes a list of name:TYPE:value, and a value cannot hold a comma.");
    }
    return QueryParameters.of(
        parts[0].isEmpty() ? null : parts[0],
        parts[1].isEmpty() ? "STRING" : parts[1].toUpperCase(Locale.ROOT),
        parts[2].equals("NULL") ? Data.NULL_STRING : parts[2]);
  }

  @Override
  public List<String> differences(Arguments arguments) {
    List<String> found = new ArrayList<>(new TableFlags(arguments).differences());
    if (arguments.list("--parameters").stream()
        .anyMatch(parameter -> parameter.endsWith(":NULL"))) {
      found.add(
          "The parameter value NULL is a null, as documented. The open-source connector sent the four letters.");
    }
    return found;
  }
}
