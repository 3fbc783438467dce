package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.zferry.cli.report.NightTable;
import io.zferry.error.ControlCharacters;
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
import io.zferry.pipelines.sync.SyncPipeline;
import io.zferry.print.TextTable;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import io.zferry.run.json.StoredJson;
import io.zferry.run.stats.NightStats;
import io.zferry.run.stats.NightStats.Status;
import io.zferry.run.stats.RunStats;
import io.zferry.run.table.TableTarget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans many datasets and tables, runs them in one pipeline, and says how each ended. */
final class Night {
  /** Planning a dataset in a bucket mostly waits. */
  private static final int THREADS = 16;

  private final Terminal terminal;
  private final ConcurrentMap<String, String> scratch = new ConcurrentHashMap<>();

  /** Looks at one dataset or table, and makes its job. */
  interface Planner {
    /** {@code placing} may move the run's own files. */
    Job<?, ?, RunStats> plan(UnaryOperator<Run> placing) throws IOException;
  }

  /** An entry of a job file. A schema stands for all its tables. */
  interface Entry {
    Map<String, Planner> planners();
  }

  /** An entry whose tables cannot be listed fails alone. */
  static Map<String, Planner> plannersOf(Map<String, Entry> entries) {
    Map<String, Planner> planners = new LinkedHashMap<>();
    entries.forEach(
        (name, entry) -> {
          Map<String, Planner> own;
          try {
            own = entry.planners();
          } catch (ZferryException unlisted) {
            own =
                Map.of(
                    name,
                    placing -> {
                      throw unlisted;
                    });
          }
          own.forEach(
              (each, planner) -> {
                if (planners.put(each, planner) != null) {
                  throw ZferryException.setup(
                      "%s is the name of a dataset and of a schema's table. Rename the dataset.",
                      each);
                }
              });
        });
    return planners;
  }

  /** A job that can start, or else how its dataset ended. */
  private record Planned(
      String name, @Nullable Job<?, ?, RunStats> job, NightStats.@Nullable Dataset ended) {}

  Night(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Checks each dataset as a run would before it decodes, and leaves no file. */
  List<NightStats.Dataset> check(Map<String, Planner> planners) throws IOException {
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

  List<NightStats.Dataset> run(Map<String, Planner> planners, BeamStart beam) throws IOException {
    List<Planned> all = plan(planners, run -> run.sharingScratch(scratch), false);
    List<Planned> ready = all.stream().filter(planned -> planned.job != null).toList();
    List<Job<?, ?, RunStats>> jobs =
        ready.stream().<Job<?, ?, RunStats>>map(planned -> requireNonNull(planned.job)).toList();
    Iterator<RunResult<RunStats>> results = Collections.emptyIterator();
    if (!jobs.isEmpty()) {
      AtomicInteger count = new AtomicInteger();
      try (Progress progress =
          new Progress(
              jobs.stream()
                  .flatMap(
                      job ->
                          job instanceof IngestJob ingest
                              ? ingest.conversion().sources().stream()
                              : Stream.empty())
                  .toList())) {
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
      Map<String, Planner> planners, UnaryOperator<Run> placing, boolean checkOnly)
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
      String name, Planner planner, UnaryOperator<Run> placing, boolean checkOnly) {
    Job<?, ?, RunStats> job = null;
    try {
      job = planner.plan(placing);
      return new Planned(name, job instanceof IngestJob ingest ? ingest.checked() : job, null);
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
      Job<?, ?, RunStats> job = planned.job;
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
    return planned.job instanceof IngestJob ingest
        && ingest.destination() instanceof TableDestination table
        && table.table().mode() == TableTarget.Mode.APPEND;
  }

  private static NightStats.Dataset ended(
      String name, Job<?, ?, RunStats> job, RunResult<RunStats> result) throws IOException {
    if (result instanceof RunResult.Done<RunStats> done) {
      String advice = job instanceof SyncPipeline sync ? sync.job().advice() : "";
      return new NightStats.Dataset(
          name,
          Status.LOADED,
          done.stats().brief(),
          done.statsFile(),
          (done.warning() + " " + advice).strip());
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

  /** Prints each failure, and then a row for each dataset. {@code noun} is what they are called. */
  void print(NightStats night, String noun, boolean json, String warning) {
    for (NightStats.Dataset dataset : night.datasets()) {
      if (!dataset.message().isEmpty()) {
        terminal
            .err()
            .println("zferry: " + ControlCharacters.of(dataset.name()) + ": " + dataset.message());
      }
    }
    StringBuilder text = new StringBuilder();
    TextTable table =
        new TextTable(
            text, Stream.concat(Stream.of(noun), NightTable.HEADER.stream().skip(1)).toList());
    night.datasets().forEach(dataset -> table.add(NightTable.row(dataset)));
    table.finish();
    terminal.summarize(
        json
            ? new String(StoredJson.write(night), UTF_8)
            : text + NightTable.verdict(night, noun) + "\n",
        warning);
  }
}
