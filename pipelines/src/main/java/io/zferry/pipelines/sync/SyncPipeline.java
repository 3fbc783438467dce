package io.zferry.pipelines.sync;

import io.zferry.database.jdbc.Database;
import io.zferry.database.source.SourceReader;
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
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.RunStats;
import java.io.IOException;
import java.sql.SQLException;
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
    try (Plan plan = Plan.of(request, true)) {
      return new Done(plan.job, Launcher.run(VERB, new SyncPipeline(plan.job), options.get()));
    }
  }

  /** Starts a sync that outlives its caller, and whose readers therefore share no moment. */
  public static PipelineResult launch(SyncRequest request, PipelineOptions options) {
    Pipeline pipeline = Runners.pipeline(options);
    try (Plan plan = Plan.of(request, false)) {
      pipeline.apply("Sync", new RunJobs<>(VERB, List.of(new SyncPipeline(plan.job)), List.of()));
    }
    return pipeline.run();
  }

  /** A job, and the connection that planned it. */
  private record Plan(SourceReader source, SyncJob job) implements AutoCloseable {
    static Plan of(SyncRequest request, boolean shared) {
      Run run = Run.of(request.warehouse().identify(request.table().name()), request.stem());
      return new RunFinisher<>(run, RunStats.class)
          .prepare(() -> FailedRun.Details.NONE, () -> open(run, request, shared));
    }

    private static Plan open(Run run, SyncRequest request, boolean shared) {
      Database database = request.source().database();
      try {
        SourceReader source = SourceReader.open(database, null);
        try {
          return new Plan(
              source, new SyncPlanner(request, source).plan(run, shared ? source.share() : null));
        } catch (SQLException | RuntimeException failed) {
          release(source);
          throw failed;
        }
      } catch (SQLException failed) {
        throw database.failure("Reading the source", failed);
      }
    }

    /** The connection only read, so failing to close it says nothing about the run. */
    private static void release(SourceReader source) {
      try {
        source.close();
      } catch (SQLException failed) {
        LoggerFactory.getLogger(SyncPipeline.class)
            .warn("The source's connection did not close.", failed);
      }
    }

    @Override
    public void close() {
      release(source);
    }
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
