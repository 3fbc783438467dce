package io.zferry.benchmarks;

import io.zferry.benchmarks.workload.Dataset;
import io.zferry.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times each path beside its yardstick, in turns, and prints the ratio next to its target. */
@Command(
    name = "benchmarks/targets",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false)
public final class Targets implements Callable<Integer> {
  /** The start of a Dataflow job, as docs/scale.md assumes it. */
  private static final double DATAFLOW_START_SECONDS = 300;

  private enum Target {
    ORC(List.of(Workload.values())),
    LOAD(List.of(Workload.POLICY)),
    MEMORY(List.of(Workload.BROAD, Workload.VARIANTS)),
    EXPORT(List.of(Workload.values())),
    CSV(List.of(Workload.LEDGER)),
    ROWS(List.of(Workload.LEDGER)),
    JCL(List.of(Workload.LEDGER));

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Workload> workloads;

    Target(List<Workload> workloads) {
      this.workloads = workloads;
    }
  }

  private record Contestant(Programs programs, Trial.Step step) {}

  @Option(
      names = "--release",
      required = true,
      description = "A checkout of the release, whose ./zferry has run once.")
  Path release;

  @Option(names = "--targets", split = ",", description = "${COMPLETION-CANDIDATES}")
  List<Target> targets = List.of(Target.values());

  @Option(names = "--workloads", split = ",", description = "In place of each target's own.")
  List<Workload> workloads = List.of();

  @Option(
      names = "--megabytes",
      description = "The JCL step and the memory of many record types are taken at 1.")
  int megabytes = 4000;

  @Option(names = "--rounds")
  int rounds = 3;

  @Option(names = "--zferry", required = true, hidden = true)
  Path zferry;

  @Option(names = "--folder", required = true, hidden = true)
  Path folder;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Targets())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    System.out.println(
        "| Path | Workload | MB | Now | Beside | Ratio | Target |\n|---|---|--:|--:|---|--:|---|");
    for (Workload workload : workloads.isEmpty() ? List.of(Workload.values()) : workloads) {
      for (Target target : targets) {
        if (!workloads.isEmpty() || target.workloads.contains(workload)) {
          boolean small =
              target == Target.JCL || (target == Target.MEMORY && !workload.overlays().isEmpty());
          measure(target, Dataset.in(folder, workload, small ? 1 : megabytes));
        }
      }
      Trial.delete(Files.createDirectories(folder.resolve(Integer.toString(megabytes))));
    }
    return 0;
  }

  private void measure(Target target, Dataset data) throws IOException, InterruptedException {
    Programs now = Programs.of(zferry.resolveSibling("."));
    Programs old = Programs.of(release);
    Trial.Step orc = trial -> trial.convert(Format.ORC);
    switch (target) {
      case ORC -> {
        List<Measurement> both = medians(data, new Contestant(now, orc), new Contestant(old, orc));
        printTimes("To ORC", data, both.get(0), seconds(both.get(1)), "the release", 1 / 1.3);
        print(
            "ORC's size",
            data,
            both.get(0).outputBytes() / 1e6,
            both.get(1).outputBytes() / 1e6,
            "MB",
            "the release",
            1.1);
      }
      case LOAD -> {
        List<Measurement> all =
            medians(
                data,
                new Contestant(now, Trial::load),
                new Contestant(old, Trial::load),
                new Contestant(now, trial -> trial.convert(Format.PARQUET)),
                new Contestant(now, Trial::bareImport));
        printTimes(
            "`load`",
            data,
            all.get(0),
            seconds(all.get(2)) + seconds(all.get(3)),
            "Parquet, then DuckDB's import",
            1.1);
        printTimes("`load`", data, all.get(0), seconds(all.get(1)), "the release", 1);
      }
      case MEMORY -> {
        List<Measurement> both =
            medians(data, new Contestant(now, Trial::load), new Contestant(old, Trial::load));
        double peak = both.get(0).timing().peakBytes() / 1e6;
        print("Peak of `load`", data, peak, 2000, "MB", "the limit", 1);
        print(
            "Peak of `load`",
            data,
            peak,
            both.get(1).timing().peakBytes() / 1e6,
            "MB",
            "the release",
            1);
      }
      case EXPORT, CSV -> {
        boolean csv = target == Target.CSV;
        List<Measurement> both =
            medians(
                data,
                new Contestant(now, csv ? Trial::exportCsv : Trial::export),
                new Contestant(now, csv ? trial -> trial.convert(Format.CSV) : orc));
        printTimes(
            csv ? "`export` of one CSV file" : "`export` of ORC",
            data,
            both.get(0),
            seconds(both.get(1)),
            "the conversion",
            1.5);
      }
      case ROWS -> {
        List<Measurement> both =
            medians(data, new Contestant(now, Trial::rows), new Contestant(old, Trial::rows));
        printTimes(
            "`MainframeIO` rows", data, both.get(0), seconds(both.get(1)), "the release", 0.5);
      }
      case JCL ->
          print(
              "The JCL step on Cloud Run, rehearsed",
              data,
              rehearsalSeconds(data),
              DATAFLOW_START_SECONDS,
              "s",
              "Dataflow's start, assumed",
              1);
    }
  }

  /** The median time of a step against the stand-ins. It leaves out the start of a container. */
  private double rehearsalSeconds(Dataset data) throws IOException, InterruptedException {
    List<String> command =
        List.of(
            zferry.resolveSibling("rehearsal/run").toString(),
            "--data=" + data.data(),
            "--copybook=" + data.copybook(),
            "--recfm=" + (data.workload().isVariable() ? "VB" : "FB"),
            "--lrecl=" + data.workload().lrecl(),
            "CLOUD-RUN-JOB=zferry-ingest");
    Path log = folder.resolve("run.log");
    Timing.of(command, log); // The first run may have to build the rehearsal.
    List<Double> seconds = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      seconds.add(Timing.of(command, log).seconds());
    }
    return seconds.stream().sorted().toList().get(rounds / 2);
  }

  /** For each contestant, its round of median time. Wrong output ends the benchmark. */
  private List<Measurement> medians(Dataset data, Contestant... contestants)
      throws IOException, InterruptedException {
    List<List<Measurement>> all =
        Stream.of(contestants).<List<Measurement>>map(each -> new ArrayList<>()).toList();
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < contestants.length; i++) {
        try (Trial trial = new Trial(contestants[i].programs, data, folder.resolve("run.log"))) {
          Measurement measured = contestants[i].step.run(round == 0 ? trial : trial.unread());
          if (measured.fault().isPresent()) {
            throw new IOException(
                "wrong output for " + data.workload().label() + ": " + measured.fault().get());
          }
          all.get(i).add(measured);
        }
      }
    }
    return all.stream()
        .map(
            own ->
                own.stream()
                    .sorted(Comparator.comparingDouble(Targets::seconds))
                    .toList()
                    .get(rounds / 2))
        .toList();
  }

  private static double seconds(Measurement measured) {
    return measured.timing().seconds();
  }

  private static void printTimes(
      String path, Dataset data, Measurement now, double beside, String yardstick, double most) {
    print(path, data, seconds(now), beside, "s", yardstick, most);
  }

  private static void print(
      String path,
      Dataset data,
      double now,
      double beside,
      String unit,
      String yardstick,
      double most) {
    int decimals = unit.equals("s") ? 1 : 0;
    System.out.printf(
        Locale.ROOT,
        "| %s | `%s` | %d | %s %s | %s %s, %s | %.2f | %.2f, %s |%n",
        path,
        data.workload().label(),
        data.megabytes(),
        Results.figure(now, decimals),
        unit,
        Results.figure(beside, decimals),
        unit,
        yardstick,
        now / beside,
        most,
        now / beside <= most ? "met" : "missed");
  }
}
