package io.zferry.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.zferry.error.ErrorCode;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.files.ScratchFolder;
import io.zferry.parallel.OrderedTasks;
import io.zferry.pipelines.ingest.IngestJob;
import io.zferry.pipelines.ingest.TableDestination;
import io.zferry.pipelines.runner.Job;
import io.zferry.pipelines.runner.Launcher;
import io.zferry.print.ControlCharacters;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import io.zferry.run.stats.NightStats;
import io.zferry.run.stats.NightStats.Status;
import io.zferry.run.stats.RunStats;
import io.zferry.run.table.TableTarget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Plans a job file's datasets, runs them in one pipeline, and says how each ended. */
final class Night {
  /** Planning a dataset in a bucket mostly waits. */
  private static final int THREADS = 16;

  private final Terminal terminal;
  private final ConcurrentMap<String, String> scratch = new ConcurrentHashMap<>();

  /** A job that can start, or else how its dataset ended. */
  private record Planned(
      String name, @Nullable IngestJob job, NightStats.@Nullable Dataset ended) {}

  Night(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Checks each dataset as a run would before it decodes, and leaves no file. */
  List<NightStats.Dataset> check(Map<String, IngestCommand.Planner> planners) throws IOException {
    try (ScratchFolder notes = ScratchFolder.temporary()) {
      return plan(planners, run -> run.withStem(notes.path() + "/" + run.key()), true).stream()
          .map(
              planned ->
                  requireNonNullElse(
                      planned.ended,
                      new NightStats.Dataset(planned.name, Status.CHECKED, null, null, "")))
          .toList();
    }
  }

  List<NightStats.Dataset> run(Map<String, IngestCommand.Planner> planners, BeamStart beam)
      throws IOException {
    List<Planned> all = plan(planners, run -> run.sharingScratch(scratch), false);
    List<Planned> ready = all.stream().filter(planned -> planned.job != null).toList();
    List<IngestJob> jobs = ready.stream().map(planned -> requireNonNull(planned.job)).toList();
    Iterator<RunResult<RunStats>> results = Collections.emptyIterator();
    if (!jobs.isEmpty()) {
      AtomicInteger count = new AtomicInteger();
      try (Progress progress =
          new Progress(
              jobs.stream().flatMap(job -> job.conversion().sources().stream()).toList())) {
        IntConsumer ended =
            index -> {
              progress.close();
              terminal
                  .err()
                  .printf(
                      Locale.ROOT,
                      "[%d/%d] %s%n",
                      count.incrementAndGet(),
                      jobs.size(),
                      ControlCharacters.of(ready.get(index).name));
            };
        results = Launcher.runAll(IngestJob.VERB, jobs, beam.get(), ended).iterator();
      }
    }
    List<NightStats.Dataset> datasets = new ArrayList<>();
    for (Planned planned : all) {
      datasets.add(
          planned.job == null
              ? requireNonNull(planned.ended)
              : ended(planned.name, planned.job, results.next()));
    }
    return datasets;
  }

  private static List<Planned> plan(
      Map<String, IngestCommand.Planner> planners, UnaryOperator<Run> placing, boolean checkOnly)
      throws IOException {
    List<Planned> all =
        OrderedTasks.map(
            List.copyOf(planners.entrySet()),
            THREADS,
            each -> plan(each.getKey(), each.getValue(), placing, checkOnly));
    requireOwnTables(all);
    return all;
  }

  private static Planned plan(
      String name, IngestCommand.Planner planner, UnaryOperator<Run> placing, boolean checkOnly) {
    IngestJob job = null;
    try {
      job = planner.plan(placing);
      return new Planned(name, job.checked(), null);
    } catch (IOException | RuntimeException thrown) {
      Failure failure = RunFinisher.classify(thrown);
      // Only decoding shows whether those rows are this very input, from an earlier try of the
      // night.
      return job != null && !checkOnly && failure.code() == ErrorCode.TABLE_HAS_ROWS
          ? new Planned(name, job, null)
          : new Planned(
              name, null, new NightStats.Dataset(name, Status.FAILED, null, null, words(failure)));
    }
  }

  /** Datasets finish in no fixed order, so only appends may share a table. */
  private static void requireOwnTables(List<Planned> all) {
    Map<String, Planned> byTable = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Planned planned : all) {
      IngestJob job = planned.job;
      Planned other =
          job == null
              ? null
              : byTable.put(FileStores.folderOf(job.run().scratch()) + job.run().target(), planned);
      if (other != null && !(appends(other) && appends(planned))) {
        throw ZferryException.setup(
            "%s and %s both load the table %s. List both files under one dataset, or append both.",
            other.name, planned.name, requireNonNull(job).run().target().name());
      }
    }
  }

  private static boolean appends(Planned planned) {
    return requireNonNull(planned.job).destination() instanceof TableDestination table
        && table.table().mode() == TableTarget.Mode.APPEND;
  }

  private static NightStats.Dataset ended(
      String name, Job<?, ?, RunStats> job, RunResult<RunStats> result) throws IOException {
    if (result instanceof RunResult.Done<RunStats> done) {
      return new NightStats.Dataset(
          name, Status.LOADED, done.stats().brief(), done.statsFile(), done.warning());
    }
    RunResult.Failed<RunStats> failed = (RunResult.Failed<RunStats>) result;
    if (failed.failure().code() == ErrorCode.ALREADY_LOADED) {
      job.finisher().finishWithNothingToDo();
      return new NightStats.Dataset(name, Status.ALREADY_LOADED, null, null, "");
    }
    return new NightStats.Dataset(
        name,
        failed.unchanged() ? Status.FAILED : Status.UNKNOWN,
        null,
        failed.note(),
        words(failed.failure()));
  }

  private static String words(Failure failure) {
    return failure.trace() == null ? failure.message() : failure.message() + "\n" + failure.trace();
  }
}
