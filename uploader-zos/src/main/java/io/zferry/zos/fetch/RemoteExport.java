package io.zferry.zos.fetch;

import static java.util.Objects.requireNonNull;

import io.zferry.cloud.dataflow.DataflowJobs;
import io.zferry.cloud.dataflow.JobName;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.run.manifest.ExportOutcome;
import io.zferry.run.manifest.ExportRequest;
import io.zferry.run.manifest.Staging;
import io.zferry.zos.host.Spool;
import io.zferry.zos.load.Site;

/** One Dataflow job that encodes a query's rows as records in the bucket. */
public final class RemoteExport {
  private final Bucket bucket;
  private final Site site;
  private final JobName name;
  private final String folder;

  /** The job's name is made from {@code subject}. */
  public RemoteExport(Bucket bucket, Staging staging, Site site, String subject) {
    this.bucket = bucket;
    this.site = site;
    name = site.newJob(subject);
    folder = staging.job(name.name());
  }

  /** The folder that the request must name. */
  public String folder() {
    return folder + "export";
  }

  /** Runs the job to its end. It fails unless every row is written or rejected. */
  public ExportOutcome.Written run(ExportRequest request, DataflowJobs jobs, Spool spool) {
    String uri = folder + "request.json";
    bucket.write(uri, request);
    DataflowJobs.Ending ending = site.run(jobs, name, ExportRequest.PARAMETER, uri, spool);
    ExportOutcome outcome =
        bucket
            .read(ExportOutcome.class, request.outcome())
            .orElseThrow(
                () ->
                    ZferryException.service(
                        "Dataflow job %s ended as %s and left no result. %s",
                        ending.id(), ending.state(), String.join(" ", ending.errors())));
    Failure failure = outcome.failure();
    if (failure != null) {
      throw failure.toException();
    }
    ExportOutcome.Written written = requireNonNull(outcome.written());
    if (written.records() + written.rejected() != written.rows()) {
      throw ZferryException.service(
          "The query gave %d rows, but the job wrote %d and rejected %d.",
          written.rows(), written.records(), written.rejected());
    }
    return written;
  }
}
