package io.zferry.pipelines.template;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.parallel.OrderedTasks;
import io.zferry.pipelines.ingest.IngestJob;
import io.zferry.pipelines.ingest.Input;
import io.zferry.pipelines.runner.RunJobs;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.Outcome;
import io.zferry.run.manifest.Plan;
import io.zferry.run.stats.RunStats;
import io.zferry.warehouse.BigQueryWarehouse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The jobs of the uploader's plan. A load that cannot start gets its outcome at once.
 *
 * @param refused the failures of those loads, as a job's log may show them
 */
record PlannedLoads(List<IngestJob> jobs, List<Failure> refused) {
  /** Each load waits for about ten calls, and the launcher has twelve minutes for all of them. */
  private static final int THREADS = 32;

  static PlannedLoads read(String uri, IngestOptions options) throws IOException {
    refuseOtherParameters(options);
    Plan plan = StoredFiles.required(Plan.class, uri);
    BigQueryWarehouse bigQuery = Templates.bigQuery(options);
    List<PlannedLoads> each =
        OrderedTasks.map(plan.loads(), THREADS, load -> prepare(load, bigQuery));
    PlannedLoads all =
        new PlannedLoads(
            each.stream().flatMap(load -> load.jobs.stream()).toList(),
            each.stream().flatMap(load -> load.refused.stream()).toList());
    if (all.jobs.isEmpty()) {
      ZferryException failures = RunJobs.summary(all.refused, each.size());
      throw failures.reworded("No load of %s can start. %s", uri, failures);
    }
    return all;
  }

  private static void refuseOtherParameters(IngestOptions options) {
    boolean others =
        Stream.of(
                options.getInput(),
                options.getCopybook(),
                options.getTable(),
                options.getOutput(),
                options.getMode(),
                options.getPartitionBy(),
                options.getClusterBy(),
                options.getStaging(),
                options.getStatsTable(),
                options.getOptionsFile(),
                options.getReadingSettings())
            .anyMatch(Objects::nonNull);
    if (others || options.getAddColumns()) {
      throw ZferryException.setup(
          "a plan says all about its loads, so give no other parameter. To change one, give its manifest as input.");
    }
  }

  private static PlannedLoads prepare(Plan.Load load, BigQueryWarehouse bigQuery) {
    try {
      return new PlannedLoads(List.of(job(load, bigQuery)), List.of());
    } catch (IOException | RuntimeException thrown) {
      Failure failure = RunFinisher.classify(thrown);
      Failure told =
          new RunResult.Failed<RunStats>(failure, true, load.outcome()).forLog().failure();
      try {
        Outcome.failed(failure).store(load.outcome());
      } catch (IOException unwritten) {
        told =
            told.reworded("%s Its outcome could not be written: %s", told, unwritten.getMessage());
      }
      return new PlannedLoads(List.of(), List.of(told));
    }
  }

  private static IngestJob job(Plan.Load load, BigQueryWarehouse bigQuery) throws IOException {
    Manifest manifest = StoredFiles.required(Manifest.class, load.manifest());
    IngestJob job =
        Targets.job(
                load.runKey(),
                () -> Input.of(load.manifest(), manifest),
                manifest.target(),
                load.dataFolder(),
                bigQuery)
            .reportingTo(load.outcome());
    return load.resumed() && job.destination().refusesRepeats() ? job : job.checked();
  }
}
