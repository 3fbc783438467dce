package io.zferry.benchmarks;

import io.zferry.benchmarks.workload.Dataset;
import io.zferry.benchmarks.workload.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times whole runs of zferry and of Cobrix, and checks what each wrote. */
@Command(
    name = "benchmarks/run",
    mixinStandardHelpOptions = true,
    sortOptions = false,
    description = "Times zferry beside Cobrix on Spark, and checks the totals of both.",
    footer = "The exit status is 1 if any run failed or gave wrong output.")
public final class Comparison implements Callable<Integer> {
  private static final Set<Workload> HEADLINE =
      Set.of(Workload.LEDGER, Workload.POLICY, Workload.ORDERS);

  private enum Feature {
    CONVERT,
    LOAD,
    SHOW,
    EXPORT,
    ROWS,
    SMALL
  }

  @Option(
      names = "--workloads",
      split = ",",
      paramLabel = "NAME",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<Workload> workloads = List.of(Workload.values());

  @Option(
      names = "--megabytes",
      split = ",",
      paramLabel = "MB",
      description =
          "The sizes of each dataset. Default: 4000 for ledger, policy and orders, and 400 for the others.")
  private List<Integer> megabytes = List.of();

  @Option(
      names = "--features",
      split = ",",
      paramLabel = "NAME",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: convert.")
  private List<Feature> features = List.of();

  @Option(
      names = "--formats",
      split = ",",
      paramLabel = "NAME",
      description = "What convert writes: any of ${COMPLETION-CANDIDATES}. Default: orc,parquet.")
  private List<Format> formats = List.of();

  @Option(names = "--all", description = "Make every feature and every format the default.")
  private boolean all;

  @Option(names = "--no-peer", description = "Leave Cobrix out.")
  private boolean noPeer;

  @Option(
      names = "--folder",
      defaultValue = "benchmarks/target/data",
      description = "Where datasets are kept between runs. Default: ${DEFAULT-VALUE}.")
  private Path folder;

  @Option(names = "--data-only", description = "Make the datasets and stop.")
  private boolean dataOnly;

  @Option(
      names = "--delete-data",
      description = "Make each dataset only when it is needed, and delete it afterwards.")
  private boolean deleteData;

  @Option(names = "--zferry", required = true, hidden = true)
  private String zferry;

  @Option(names = "--zferry-classpath", required = true, hidden = true)
  private String zferryClasspath;

  @Option(names = "--cobrix-classpath", required = true, hidden = true)
  private String cobrixClasspath;

  private final Results results = new Results();
  private boolean allRight = true;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Comparison()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    folder = Files.createDirectories(folder.toAbsolutePath());
    if (features.isEmpty()) {
      features = all ? List.of(Feature.values()) : List.of(Feature.CONVERT);
    }
    if (formats.isEmpty()) {
      formats = all ? List.of(Format.values()) : List.of(Format.ORC, Format.PARQUET);
    }
    List<Workload> timed = features.equals(List.of(Feature.SMALL)) ? List.of() : workloads;
    if (dataOnly || !deleteData) {
      timed.stream().distinct().toList().parallelStream()
          .forEach(workload -> sizes(workload).forEach(size -> dataset(workload, size)));
    }
    if (dataOnly) {
      return 0;
    }
    if (!timed.isEmpty()) {
      results.printHead();
    }
    for (Workload workload : timed) {
      for (int size : sizes(workload)) {
        Dataset dataset = dataset(workload, size);
        timeFeatures(dataset);
        if (deleteData) {
          Trial.delete(dataset.data());
        }
      }
    }
    if (features.contains(Feature.SMALL)) {
      System.out.println();
      allRight &= SmallJob.compare(programs(), dataset(Workload.LEDGER, 1), log("small"));
    }
    return allRight ? 0 : 1;
  }

  private void timeFeatures(Dataset dataset) throws InterruptedException {
    for (Feature feature : features) {
      switch (feature) {
        case CONVERT -> timeConversions(dataset);
        case LOAD -> time(dataset, "load", Trial::load, Optional.empty());
        case SHOW -> time(dataset, "show", Trial::show, Optional.empty());
        case EXPORT -> time(dataset, "export", Trial::export, Optional.empty());
        case ROWS -> time(dataset, "Beam rows", Trial::rows, Optional.empty());
        case SMALL -> {}
      }
    }
  }

  private void timeConversions(Dataset dataset) throws InterruptedException {
    Optional<Measurement> peer =
        noPeer ? Optional.empty() : time(dataset, "Cobrix orc", Trial::cobrix, Optional.empty());
    for (Format format : formats) {
      time(
          dataset,
          "convert " + format.label(),
          trial -> trial.convert(format),
          format.isColumnar() ? peer : Optional.empty());
    }
  }

  private Optional<Measurement> time(
      Dataset dataset, String program, Trial.Step step, Optional<Measurement> peer)
      throws InterruptedException {
    String name =
        dataset.workload().label() + "-" + dataset.megabytes() + "-" + program.replace(' ', '-');
    try (Trial trial = new Trial(programs(), dataset, log(name))) {
      Measurement measured = step.run(trial);
      results.print(dataset, program, measured, peer);
      allRight &= measured.fault().isEmpty();
      return Optional.of(measured);
    } catch (IOException | RuntimeException failure) {
      results.printFailure(dataset, program, failure);
      allRight = false;
      return Optional.empty();
    }
  }

  private List<Integer> sizes(Workload workload) {
    return megabytes.isEmpty() ? List.of(HEADLINE.contains(workload) ? 4000 : 400) : megabytes;
  }

  private Dataset dataset(Workload workload, int size) {
    try {
      return Dataset.in(folder, workload, size);
    } catch (IOException unwritten) {
      throw new UncheckedIOException(unwritten);
    }
  }

  private Programs programs() {
    return new Programs(zferry, zferryClasspath, cobrixClasspath);
  }

  private Path log(String name) throws IOException {
    return Files.createDirectories(folder.resolve("logs")).resolve(name + ".log");
  }
}
