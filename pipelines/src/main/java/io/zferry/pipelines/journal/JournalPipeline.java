package io.zferry.pipelines.journal;

import io.zferry.journal.apply.ApplyOptions;
import io.zferry.journal.apply.DecodeTask;
import io.zferry.journal.apply.JournalJob;
import io.zferry.journal.apply.JournalPublisher;
import io.zferry.journal.apply.Replay;
import io.zferry.journal.apply.TaskDecoder;
import io.zferry.journal.apply.TaskResult;
import io.zferry.journal.landing.Landing;
import io.zferry.pipelines.runner.Job;
import io.zferry.pipelines.runner.Launcher;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.RunStats;
import io.zferry.warehouse.Warehouse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * From a landing into the warehouse. One step reads the entries' headers, snapshots and stretches
 * of entries are then decoded side by side, and a last step merges them.
 */
public record JournalPipeline(Landing landing, Warehouse warehouse, ApplyOptions apply) {

  /** Runs it and waits. Returns nothing where every table was up to date. */
  public Optional<RunResult.Done<RunStats>> run(
      Supplier<PipelineOptions> options, Consumer<String> notes) throws IOException {
    Run run = JournalJob.newRun(landing);
    RunFinisher<RunStats> finisher = new RunFinisher<>(run, RunStats.class);
    JournalJob job =
        finisher.prepare(
            () -> FailedRun.Details.NONE, () -> JournalJob.plan(run, landing, warehouse, apply));
    job.advice().forEach(advice -> notes.accept(advice.text()));
    if (job.tables().isEmpty()) {
      finisher.finishWithNothingToDo();
      return Optional.empty();
    }
    return Optional.of(Launcher.run("Decode", new Apply(job, warehouse), options.get()));
  }

  /** One run as a job. */
  public record Apply(JournalJob job, Warehouse warehouse)
      implements Job<DecodeTask, TaskResult, RunStats> {
    @Override
    public Run run() {
      return job.run();
    }

    @Override
    public Class<RunStats> statsType() {
      return RunStats.class;
    }

    @Override
    public List<DecodeTask> tasks() throws IOException {
      return Replay.of(job);
    }

    @Override
    public List<TaskResult> work(DecodeTask task) throws IOException {
      return TaskDecoder.of(job, task);
    }

    @Override
    public RunTarget<RunStats> target(List<TaskResult> results) {
      return new JournalPublisher(job, warehouse, results);
    }
  }
}
