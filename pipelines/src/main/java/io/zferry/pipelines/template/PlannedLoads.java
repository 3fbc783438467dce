package io.zferry.pipelines.template;

import io.zferry.error.ZferryException;
import io.zferry.pipelines.ingest.IngestJob;
import io.zferry.pipelines.ingest.IngestResult;
import io.zferry.pipelines.ingest.Input;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.Outcome;
import io.zferry.run.manifest.Plan;
import io.zferry.warehouse.BigQueryWarehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** Turns the uploader's plan into jobs. A load that cannot start gets its outcome at once. */
final class PlannedLoads {
  /** Each load waits for about ten calls, and the launcher has twelve minutes for all of them. */
  private static final int THREADS = 32;

  private sealed interface Prepared {}

  private record Ready(IngestJob job, String outcome) implements Prepared {}

  private record Refused(String message) implements Prepared {}

  private PlannedLoads() {}

  static Loads read(String uri, IngestOptions options) throws IOException {
    refuseOtherParameters(options);
    Plan plan = StoredFiles.required(Plan.class, uri);
    BigQueryWarehouse bigQuery = Templates.bigQuery(options);
    List<IngestJob> jobs = new ArrayList<>();
    List<String> outcomes = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      List<CompletableFuture<Prepared>> started =
          plan.loads().stream()
              .map(load -> CompletableFuture.supplyAsync(() -> prepare(load, bigQuery), threads))
              .toList();
      for (CompletableFuture<Prepared> each : started) {
        Prepared prepared = each.join();
        if (prepared instanceof Ready ready) {
          jobs.add(ready.job());
          outcomes.add(ready.outcome());
        } else if (prepared instanceof Refused refused) {
          refusals.add(refused.message());
        }
      }
    } finally {
      threads.shutdownNow();
    }
    if (jobs.isEmpty()) {
      throw ZferryException.setup(
          "no load of " + uri + " can start. " + OutcomeWriter.words(refusals));
    }
    return new Loads(jobs, outcomes, refusals);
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

  private static Prepared prepare(Plan.Load load, BigQueryWarehouse bigQuery) {
    ZferryException failure;
    try {
      return new Ready(job(load, bigQuery), load.outcome());
    } catch (IOException | RuntimeException thrown) {
      failure = IngestResult.Failed.causeOf(thrown);
    }
    String message = failure.forLog(load.outcome());
    try {
      OutcomeWriter.writeOutcome(load.outcome(), Outcome.failed(failure));
    } catch (IOException unwritten) {
      message += " Its outcome could not be written: " + unwritten.getMessage();
    }
    return new Refused(message);
  }

  private static IngestJob job(Plan.Load load, BigQueryWarehouse bigQuery) throws IOException {
    Manifest manifest = StoredFiles.required(Manifest.class, load.manifest());
    Input input = Input.of(load.manifest(), manifest);
    IngestJob job =
        Targets.job(load.runKey(), input, manifest.target(), load.dataFolder(), bigQuery);
    if (!load.resumed() || !job.mayHavePublished()) {
      job.destination().check(job.conversion().plan());
    }
    return job;
  }
}
