package io.zferry.zos;

import static java.util.Objects.requireNonNull;

import io.zferry.cloud.dataflow.DataflowJobs;
import io.zferry.cloud.dataflow.JobName;
import io.zferry.cloud.storage.Bucket;
import io.zferry.copybook.Copybook;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOptions;
import io.zferry.run.manifest.ExportOutcome;
import io.zferry.run.manifest.ExportRequest;
import io.zferry.run.manifest.Staging;
import io.zferry.zos.control.Keyword;
import io.zferry.zos.control.Statements;
import io.zferry.zos.fetch.Download;
import io.zferry.zos.fetch.HostQuery;
import io.zferry.zos.fetch.OutputAttributes;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.HostCopybook;
import io.zferry.zos.host.ReturnCode;
import io.zferry.zos.host.Spool;
import io.zferry.zos.load.Site;

/**
 * Runs a job that encodes a query's rows, and writes them to OUTFILE. A restart runs the query
 * again.
 */
final class ExportStep {
  private final Statements statements;
  private final Bucket bucket;
  private final Spool spool;

  ExportStep(Statements statements, Bucket bucket, Spool spool) {
    this.statements = statements;
    this.bucket = bucket;
    this.spool = spool;
  }

  ReturnCode run(Staging staging, Site site, DataflowJobs jobs) {
    Dd outfile = Dd.require("OUTFILE", "the dataset to write");
    ReadOptions given = statements.readOptions();
    OutputAttributes shape = OutputAttributes.of(outfile, given);
    ReadOptions options = shape.complete(given);
    Copybook copybook = HostCopybook.read(Dd.require("COPYBOOK", "the records' layout"), options);
    // This reports a wrong copybook or option before a job is launched.
    copybook.layout(options);
    JobName job = site.newJob(outfile.dataset());
    ExportRequest request =
        new ExportRequest(
            HostQuery.read(Dd.require("QUERY", "the SQL that gives the rows"), given),
            copybook,
            options,
            shape.recfm(),
            shape.lrecl(),
            statements.flag(Keyword.BY_POSITION),
            statements.flag(Keyword.TRUNCATE),
            staging.job(job.name()) + "export",
            statements.flag(Keyword.ALLOW_RESTRICTED));
    String uri = staging.job(job.name()) + "request.json";
    bucket.write(uri, request);
    DataflowJobs.Ending ending = site.run(jobs, job, ExportRequest.PARAMETER, uri, spool);
    ExportOutcome.Written written = written(request, ending);
    Download.write(bucket, request.outcome(), written.parts(), outfile, shape);
    spool.print(outfile + ", RECFM=" + shape.recfm() + ", LRECL=" + shape.lrecl() + ": WRITTEN.");
    spool.print(SpoolSummary.count("Rows of the query", written.rows()));
    spool.print(SpoolSummary.count("Records written", written.records()));
    spool.print(SpoolSummary.count("Rows rejected", written.rejected()));
    if (written.rejectsFile() != null) {
      spool.print("  Rejects: " + written.rejectsFile());
    }
    return written.rejected() > 0 ? ReturnCode.REJECTS : ReturnCode.DONE;
  }

  private ExportOutcome.Written written(ExportRequest request, DataflowJobs.Ending ending) {
    ExportOutcome outcome =
        bucket
            .read(ExportOutcome.class, request.outcome())
            .orElseThrow(
                () ->
                    unwritten(
                        ZferryException.service(
                            "Dataflow job %s ended as %s and left no result. %s",
                            ending.id(), ending.state(), String.join(" ", ending.errors()))));
    Failure failure = outcome.failure();
    if (failure != null) {
      throw unwritten(failure.toException());
    }
    ExportOutcome.Written written = requireNonNull(outcome.written());
    if (written.records() + written.rejected() != written.rows()) {
      throw unwritten(
          ZferryException.service(
              "The query gave %d rows, but the job wrote %d and rejected %d.",
              written.rows(), written.records(), written.rejected()));
    }
    return written;
  }

  private static ZferryException unwritten(ZferryException cause) {
    return cause.reworded("%s OUTFILE was not written.", cause);
  }
}
