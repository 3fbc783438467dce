package io.zferry.pipelines.journal;

import io.zferry.files.FileStores;
import io.zferry.journal.apply.DecodeTask;
import io.zferry.journal.apply.JournalJob;
import io.zferry.journal.apply.JournalPublisher;
import io.zferry.journal.apply.Replay;
import io.zferry.journal.apply.TaskDecoder;
import io.zferry.journal.apply.TaskResult;
import io.zferry.journal.landing.Landing;
import io.zferry.pipelines.bulk.ParallelTasks;
import io.zferry.pipelines.runner.Runners;
import io.zferry.run.stats.RunStats;
import io.zferry.warehouse.Warehouse;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * From a landing into the warehouse. One step reads the entries' headers, snapshots and stretches
 * of entries are then decoded side by side, and a last step merges them.
 *
 * @param prefix what goes before each table's name
 * @param byRecordNumber whether to merge by record number also where there is a primary key
 */
public record JournalPipeline(
    Landing landing, Warehouse warehouse, String prefix, boolean byRecordNumber) {

  /** Runs it and waits. Returns the sidecar, or nothing where every table was up to date. */
  public Optional<RunStats> run(Supplier<PipelineOptions> options) throws IOException {
    JournalJob job = JournalJob.plan(landing, warehouse, prefix, byRecordNumber);
    if (job.tables().isEmpty()) {
      return Optional.empty();
    }
    JournalPublisher publisher = new JournalPublisher(job, warehouse);
    Pipeline pipeline = Runners.pipeline(options.get());
    pipeline
        .apply(
            new ParallelTasks<>(
                "Decode",
                DecodeTask.class,
                () -> Replay.of(job),
                TaskResult.class,
                (task, results) ->
                    TaskDecoder.of(job, task).forEach(found -> results.accept(0, found))))
        .apply("Publish", ParallelTasks.end(publisher::publish));
    try {
      return Optional.of(Runners.await(pipeline, job.stats()));
    } finally {
      FileStores.deleteFolder(job.scratch());
    }
  }

  public String sidecar() {
    return landing.path(JournalJob.SIDECAR);
  }
}
