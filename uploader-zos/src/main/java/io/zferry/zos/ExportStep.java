package io.zferry.zos;

import io.zferry.cloud.dataflow.DataflowJobs;
import io.zferry.cloud.storage.Bucket;
import io.zferry.copybook.Copybook;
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
import io.zferry.zos.fetch.RemoteExport;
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
    copybook.layout(options).requirePositions("An export");
    RemoteExport job = new RemoteExport(bucket, staging, site, outfile.dataset());
    ExportRequest request =
        new ExportRequest(
            HostQuery.read(Dd.require("QUERY", "the SQL that gives the rows"), given),
            copybook,
            options,
            shape.recfm(),
            shape.lrecl(),
            statements.flag(Keyword.BY_POSITION),
            statements.flag(Keyword.TRUNCATE),
            job.folder(),
            statements.flag(Keyword.ALLOW_RESTRICTED));
    ExportOutcome.Written written;
    try {
      written = job.run(request, jobs, spool);
    } catch (ZferryException failed) {
      throw failed.reworded("%s OUTFILE was not written.", failed);
    }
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
}
