package io.zferry.bqsh.bq;

import com.google.api.services.bigquery.model.ErrorProto;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import io.zferry.bqsh.encode.RowWriter;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.step.Clients;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.bigquery.BigQueryClient;
import io.zferry.cloud.bigquery.Operations;
import io.zferry.cloud.bigquery.ReadOnlySql;
import io.zferry.cloud.bigquery.Restrictions;
import io.zferry.cloud.bigquery.TableName;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.zos.fetch.HostQuery;
import java.io.IOException;

/** Runs one command's BigQuery jobs. */
final class Bq {
  static final String ALLOW_RESTRICTED = "--allow_restricted";

  private static final int QUERY_MINUTES = 240;

  final Arguments arguments;
  final BigQueryClient client;
  final Operations operations;
  private final StepContext step;

  Bq(Arguments arguments, StepContext step) {
    this(arguments, step, Clients.bigQuery(arguments, step));
  }

  Bq(Arguments arguments, StepContext step, BigQueryClient client) {
    this.arguments = arguments;
    this.step = step;
    this.client = client;
    operations = new Operations(client);
  }

  /** The flags of every bq command. */
  static Syntax syntax(String name, int leastOperands, int mostOperands) {
    return new Syntax("bq " + name, leastOperands, mostOperands)
        .honours("--project_id= --dataset_id= --location=")
        .idle("--job_id= --debug_mode");
  }

  TableName table(String name) {
    try {
      return client.name(name);
    } catch (ZferryException wrong) {
      throw arguments.refusal(wrong.getMessage());
    }
  }

  /** The SQL of {@code --sql}, {@code --query_dsn} or DD QUERY. */
  String sql() {
    return arguments
        .text("--sql")
        .orElseGet(
            () ->
                HostQuery.read(
                    step.input(arguments.text("--query_dsn"), "QUERY", "the SQL"),
                    step.textOptions()));
  }

  boolean waits() {
    return arguments.flag("--synchronous_mode", true);
  }

  Job start(String type, JobConfiguration work) {
    Job job = operations.start(step.newJobId(type), work);
    if (Boolean.TRUE.equals(work.getDryRun())) {
      step.spool()
          .print(
              "Dry run: the query is valid, and would read "
                  + job.getStatistics().getTotalBytesProcessed()
                  + " bytes.");
    } else {
      step.spool().print("Started BigQuery job " + job.getJobReference().getJobId() + ".");
    }
    return job;
  }

  Job await(Job started) {
    Job job = operations.await(started, arguments.deadline(QUERY_MINUTES));
    step.debug(job.toString());
    return job;
  }

  /** Runs a job to its end, and gives it if it succeeded. */
  Job run(String type, JobConfiguration work) {
    return succeeded(await(start(type, work)));
  }

  /** A query whose rows leave BigQuery. A cached result may not report the policies applied. */
  JobConfiguration exportQuery(String sql) {
    ReadOnlySql.requireAtEnd(sql);
    JobConfiguration work = QueryFlags.job(this, sql);
    if (!arguments.flag(ALLOW_RESTRICTED)) {
      work.getQuery().setUseQueryCache(false);
    }
    return work;
  }

  /** Fails if policies may have filtered or masked the rows, unless the flag accepts that. */
  void requireAllowed(Restrictions restrictions) {
    if (!arguments.flag(ALLOW_RESTRICTED)) {
      restrictions.requireNone(Message.plain(ALLOW_RESTRICTED));
    }
  }

  /** DONE includes failure. The message may quote a value, so it counts as one about data. */
  static Job succeeded(Job job) {
    ErrorProto error = job.getStatus().getErrorResult();
    if (error != null) {
      throw ZferryException.data(
          "BigQuery job "
              + job.getJobReference().getJobId()
              + " failed: "
              + error.getMessage()
              + " ("
              + error.getReason()
              + ")");
    }
    return job;
  }

  /** Writes the rows of a query that has succeeded, and checks their number against BigQuery's. */
  long write(Job query, RowWriter writer) throws IOException {
    long rows =
        operations
            .countRows(query)
            .orElseThrow(
                () ->
                    ZferryException.setup(
                        "The SQL gives no rows to write. It must end with a SELECT."));
    operations.read(query, writer);
    long written = writer.finish();
    if (written != rows) {
      throw new ZferryException(
          ZferryException.Kind.SERVICE,
          "The query gave " + rows + " rows, but " + written + " were received.");
    }
    return written;
  }
}
