package io.zferry.pipelines.sync;

import io.zferry.database.jdbc.Database;
import io.zferry.database.source.SourceReader;
import io.zferry.database.sync.StagedFile;
import io.zferry.database.sync.SyncJob;
import io.zferry.database.sync.SyncPlanner;
import io.zferry.database.sync.SyncPublisher;
import io.zferry.database.sync.SyncRequest;
import io.zferry.files.FileStores;
import io.zferry.pipelines.bulk.ParallelTasks;
import io.zferry.pipelines.runner.Runners;
import io.zferry.run.stats.RunStats;
import java.io.IOException;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;

/** The sync pipeline. Each range of the key is read into files, and a last step publishes them. */
public final class SyncPipeline {
  /** A finished run. */
  public record Done(SyncJob job, RunStats stats) {}

  private SyncPipeline() {}

  /**
   * Runs a sync and waits for it. The transaction that plans it stays open, so that all readers can
   * share its moment. Beam's options are asked for late, since they take long to make.
   */
  public static Done run(SyncRequest request, Supplier<PipelineOptions> options)
      throws IOException {
    Database database = request.source().database();
    try (SourceReader source = SourceReader.open(database, null)) {
      SyncJob job = new SyncPlanner(request, source).plan(source.share());
      try {
        return new Done(job, Runners.await(pipeline(job, options.get()), job.stats()));
      } finally {
        FileStores.deleteFolder(job.scratch());
      }
    } catch (SQLException failed) {
      throw database.failure("Reading the source", failed);
    }
  }

  /** Starts a sync that outlives its caller, and whose readers therefore share no moment. */
  public static PipelineResult launch(SyncRequest request, PipelineOptions options) {
    Database database = request.source().database();
    SyncJob job;
    try (SourceReader source = SourceReader.open(database, null)) {
      job = new SyncPlanner(request, source).plan(null);
    } catch (SQLException failed) {
      throw database.failure("Reading the source", failed);
    }
    return pipeline(job, options).run();
  }

  private static Pipeline pipeline(SyncJob job, PipelineOptions options) {
    Pipeline pipeline = Runners.pipeline(options);
    pipeline
        .apply(
            new ParallelTasks<>(
                "Read",
                String.class,
                job::ranges,
                StagedFile.class,
                (range, results) ->
                    StagedFile.readRange(job, range).forEach(file -> results.accept(0, file))))
        .apply("Publish", ParallelTasks.end(files -> new SyncPublisher(job, files).run()));
    return pipeline;
  }
}
