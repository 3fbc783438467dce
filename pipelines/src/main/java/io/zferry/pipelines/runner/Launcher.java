package io.zferry.pipelines.runner;

import static java.util.Objects.requireNonNull;

import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.files.ScratchFolder;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunResult;
import io.zferry.warehouse.DuckDbFiles;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Runs jobs on any runner, and waits for them. */
public final class Launcher {
  /** The runs that this process waits for. A worker in another process finds none. */
  private static final Map<Run, Waiter> AWAITED = new ConcurrentHashMap<>();

  private record Waiter(AtomicReference<RunResult<?>> result, Runnable ended) {}

  private Launcher() {}

  /** Returns the finished job, or throws its failure. */
  public static <S extends Record> RunResult.Done<S> run(
      String verb, Job<?, ?, S> job, PipelineOptions options) {
    return runAll(verb, List.of(job), options).get(0).orThrow();
  }

  /** Runs the jobs in one pipeline, and returns how each ended. */
  public static <S extends Record> List<RunResult<S>> runAll(
      String verb, List<? extends Job<?, ?, S>> jobs, PipelineOptions options) {
    return runAll(verb, jobs, options, job -> {});
  }

  /**
   * The same, with a listener that gets each job's index as it ends, if it ends in this process.
   */
  public static <S extends Record> List<RunResult<S>> runAll(
      String verb, List<? extends Job<?, ?, S>> jobs, PipelineOptions options, IntConsumer ended) {
    Map<String, ScratchFolder> scratch = new HashMap<>();
    DuckDbFiles.Hold hold = jobs.size() > 1 ? DuckDbFiles.hold() : () -> {};
    try (hold) {
      Pipeline pipeline;
      try {
        jobs.forEach(job -> requireReachable(job, options));
        pipeline = Runners.pipeline(options);
        for (int i = 0; i < jobs.size(); i++) {
          Job<?, ?, S> job = jobs.get(i);
          int index = i;
          String folder = ScratchFolder.holding(job.run().scratch());
          if (FileStores.isLocal(folder) && !scratch.containsKey(folder)) {
            scratch.put(folder, ScratchFolder.open(folder));
          }
          AWAITED.put(job.run(), new Waiter(new AtomicReference<>(), () -> ended.accept(index)));
        }
        pipeline.apply("Run", new RunJobs<>(verb, jobs, List.of()));
      } catch (IOException | RuntimeException refused) {
        return jobs.stream().map(job -> job.finisher().fail(refused, job.details())).toList();
      }
      RuntimeException ending = await(pipeline);
      return jobs.stream().map(job -> resultOf(job, ending)).toList();
    } finally {
      jobs.forEach(job -> AWAITED.remove(job.run()));
      scratch.values().forEach(ScratchFolder::close);
    }
  }

  /** A worker would write to its own disk, and the rows would be lost with it. */
  private static void requireReachable(Job<?, ?, ?> job, PipelineOptions options) {
    Optional<String> local = job.paths().stream().filter(FileStores::isLocal).findFirst();
    if (local.isPresent() && options.getRunner().getSimpleName().equals("DataflowRunner")) {
      throw ZferryException.setup(
          "Dataflow's workers cannot reach %s. Use gs:// paths, and %s for a table.",
          local.get(), OptionRef.option("warehouse", "bigquery"));
    }
  }

  /** Returns the failure of any job that the pipeline does not report on. */
  private static RuntimeException await(Pipeline pipeline) {
    try {
      PipelineResult.State state = pipeline.run().waitUntilFinish();
      return ZferryException.service("The pipeline ended as %s, and left no result.", state);
    } catch (Pipeline.PipelineExecutionException fromAStep) {
      return fromAStep;
    } catch (RuntimeException failed) {
      return ZferryException.within(failed)
          .orElse(
              ZferryException.service(
                      "The pipeline failed: %s", ExceptionUtils.getRootCauseMessage(failed))
                  .causedBy(failed));
    }
  }

  @SuppressWarnings("unchecked") // Only the job itself delivers its result.
  private static <S extends Record> RunResult<S> resultOf(
      Job<?, ?, S> job, RuntimeException ending) {
    RunResult<?> here = requireNonNull(AWAITED.get(job.run())).result.get();
    try {
      return here != null
          ? (RunResult<S>) here
          : job.finisher().storedResult().orElseGet(() -> job.finisher().lose(ending));
    } catch (IOException unreadable) {
      return job.finisher().lose(unreadable);
    }
  }

  static boolean awaits(Run run) {
    return AWAITED.containsKey(run);
  }

  /** Hands over a result, if this process waits for it. */
  static boolean deliver(Run run, RunResult<?> result) {
    Waiter waiting = AWAITED.get(run);
    if (waiting != null && waiting.result.getAndSet(result) == null) {
      waiting.ended.run();
    }
    return waiting != null;
  }
}
