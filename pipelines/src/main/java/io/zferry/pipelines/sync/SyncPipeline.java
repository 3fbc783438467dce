package io.zferry.pipelines.sync;

import io.zferry.database.source.SourceSession.Sharing;
import io.zferry.database.source.SourceSessions;
import io.zferry.database.sync.StagedFile;
import io.zferry.database.sync.SyncJob;
import io.zferry.database.sync.SyncPlanner;
import io.zferry.database.sync.SyncPublisher;
import io.zferry.database.sync.SyncRequest;
import io.zferry.pipelines.runner.Job;
import io.zferry.pipelines.runner.Launcher;
import io.zferry.pipelines.runner.RunJobs;
import io.zferry.pipelines.runner.Runners;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunResult;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.RunStats;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.slf4j.LoggerFactory;

/**
 * A sync as a pipeline. Each range of the key is read into files, and a last step publishes them.
 */
public record SyncPipeline(SyncJob job) implements Job<String, StagedFile, RunStats> {
  private static final String VERB = "Read";

  /** A finished run. */
  public record Done(SyncJob job, RunResult.Done<RunStats> result) {}

  /**
   * Runs a sync and waits for it. The transaction that plans it stays open, so that all readers can
   * share its moment. Beam's options are asked for late, since they take long to make.
   */
  public static Done run(SyncRequest request, Supplier<PipelineOptions> options) {
    try (SourceSessions sessions = new SourceSessions(Sharing.PARALLEL)) {
      SyncPipeline planned = plan(request, sessions);
      return new Done(planned.job, Launcher.run(VERB, planned, options.get()));
    }
  }

  /** Starts a sync that outlives its caller, and whose readers therefore share no moment. */
  public static PipelineResult launch(SyncRequest request, PipelineOptions options) {
    Pipeline pipeline = Runners.pipeline(options);
    try (SourceSessions sessions = new SourceSessions(Sharing.NONE)) {
      SyncPipeline planned = plan(request, sessions);
      if (!planned.job.advice().isEmpty()) {
        LoggerFactory.getLogger(SyncPipeline.class).warn(planned.job.advice());
      }
      pipeline.apply("Sync", new RunJobs<>(VERB, List.of(planned), List.of()));
    }
    return pipeline.run();
  }

  public static SyncPipeline plan(SyncRequest request, SourceSessions sessions) {
    return new SyncPipeline(
        SyncPlanner.plan(
            request, null, () -> sessions.of(request.source().database()), request.newRun()));
  }

  @Override
  public Run run() {
    return job.run();
  }

  @Override
  public Class<RunStats> statsType() {
    return RunStats.class;
  }

  @Override
  public List<String> tasks() {
    return job.ranges();
  }

  @Override
  public List<StagedFile> work(String range) throws IOException {
    return StagedFile.readRange(job, range);
  }

  @Override
  public RunTarget<RunStats> target(List<StagedFile> files) {
    return new SyncPublisher(job, files);
  }

  @Override
  public FailedRun.Details details() {
    return FailedRun.Details.of(List.of(job.relation().name()));
  }
}
