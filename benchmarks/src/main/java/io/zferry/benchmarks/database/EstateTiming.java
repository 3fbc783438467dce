package io.zferry.benchmarks.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.benchmarks.Timing;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Times a merge and a comparison beside a replace, and a job file of small datasets beside one
 * small load.
 */
@Command(name = "benchmarks/estate", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class EstateTiming implements Callable<Integer> {
  private static final int SMALL_ROWS = 40_000 / DrawnMaster.LRECL;
  private static final List<String> MERGE =
      List.of("--mode=merge", "--key=ACCT-ID", "--delete-missing");

  @Option(names = "--zferry", required = true, description = "The launcher.")
  String zferry;

  @Option(names = "--folder", required = true, description = "An empty scratch folder.")
  Path folder;

  @Option(names = "--rows", description = "Of the master that is merged. 0 leaves it out.")
  long rows = 10_000_000;

  @Option(names = "--datasets", description = "Of 40 KB, in the job file. 0 leaves it out.")
  int datasets = 500;

  @Option(names = "--rounds")
  int rounds = 3;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new EstateTiming()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    System.out.println("| Run |" + Figures.HEADINGS + " Times the first |\n|" + "---|".repeat(6));
    Files.writeString(folder.resolve("master.cpy"), DrawnMaster.COPYBOOK, UTF_8);
    if (rows > 0) {
      timeMerge();
    }
    if (datasets > 0) {
      timeNight();
    }
    return 0;
  }

  private void timeMerge() throws IOException, InterruptedException, SQLException {
    Path data = folder.resolve("master.dat");
    Path yesterday = folder.resolve("yesterday.duckdb");
    DrawnMaster.write(data, rows, false);
    Timing.of(load(data, List.of()), log());
    Files.move(warehouse(), yesterday);
    String totals = DrawnMaster.write(data, rows, true);
    List<Timing> replaces =
        time(yesterday, load(data, List.of("--mode=replace")), List.of("master"), totals);
    print("`replace` of " + rows + " rows", replaces, replaces);
    print(
        "`merge` of them, with 1% changes",
        time(yesterday, load(data, MERGE), List.of("master"), totals), replaces);
    timeComparison(data, replaces);
    Files.delete(data);
  }

  /** The copy differs by one cent, in the last digit of its middle record. */
  private void timeComparison(Path data, List<Timing> loads)
      throws IOException, InterruptedException {
    Path copy = Files.copy(data, folder.resolve("copy.dat"));
    try (RandomAccessFile file = new RandomAccessFile(copy.toFile(), "rw")) {
      long at = (rows / 2 + 1) * DrawnMaster.LRECL - 1;
      file.seek(at);
      int last = file.read();
      file.seek(at);
      file.write(last ^ 0x10);
    }
    List<String> compare =
        List.of(
            "env",
            "--chdir=" + folder,
            zferry,
            "compare",
            data.toString(),
            copy.toString(),
            "--copybook=master.cpy",
            "--key=ACCT-ID");
    List<Timing> timings = new ArrayList<>();
    while (timings.size() < rounds) {
      timings.add(Timing.of(compare, log(), 1));
      String said = Files.readString(log(), UTF_8);
      if (!said.contains("0 rows only on the left, 0 only on the right, 1 changed")
          || !said.contains("INTEREST")) {
        throw new IOException("The comparison did not find the cent:\n" + said);
      }
    }
    print("`compare` of two such datasets, one cent apart", timings, loads);
    Files.delete(copy);
  }

  private void timeNight() throws IOException, InterruptedException, SQLException {
    List<String> names = IntStream.range(0, datasets).mapToObj(number -> "d" + number).toList();
    String totals = writeSmall(names, false);
    List<Timing> one =
        time(null, load(folder.resolve("d0.dat"), List.of()), List.of("master"), totals);
    print("`load` of 40 KB", one, one);
    print(
        "`run` of " + datasets + " such datasets",
        time(null, night(names, "mode: create"), names, totals),
        one);
    Path yesterday = Files.move(warehouse(), folder.resolve("small.duckdb"));
    totals = writeSmall(names, true);
    print(
        "The next night, each a `merge`",
        time(
            yesterday,
            night(names, "mode: merge, key: [ACCT-ID], delete-missing: true"),
            names,
            totals),
        one);
  }

  /** Each dataset has a copybook of its own, so that none is parsed once for all. */
  private String writeSmall(List<String> names, boolean second) throws IOException {
    String totals = "";
    for (String name : names) {
      totals = DrawnMaster.write(folder.resolve(name + ".dat"), SMALL_ROWS, second);
      Files.writeString(
          folder.resolve(name + ".cpy"), DrawnMaster.COPYBOOK.replace("ACCOUNT", name), UTF_8);
    }
    return totals;
  }

  private List<String> night(List<String> names, String defaults) throws IOException {
    String job =
        names.stream()
            .map(name -> "  %s: {data: %<s.dat, copybook: %<s.cpy}\n".formatted(name))
            .collect(
                Collectors.joining(
                    "",
                    "defaults: {warehouse: "
                        + warehouse().getFileName()
                        + ", "
                        + defaults
                        + "}\ndatasets:\n",
                    ""));
    return List.of(
        zferry, "run", Files.writeString(folder.resolve("night.yaml"), job, UTF_8).toString());
  }

  private List<String> load(Path data, List<String> options) {
    return Stream.concat(
            Stream.of(
                zferry,
                "load",
                data.toString(),
                "--copybook=" + folder.resolve("master.cpy"),
                "--table=master",
                "--warehouse=" + warehouse()),
            options.stream())
        .toList();
  }

  /** Runs a command on a copy of a warehouse, or on none, and checks the totals of its tables. */
  private List<Timing> time(
      @Nullable Path start, List<String> command, List<String> tables, String totals)
      throws IOException, InterruptedException, SQLException {
    String each =
        tables.stream()
            .map(table -> DrawnMaster.TOTALS + table)
            .collect(Collectors.joining(" UNION ALL "));
    List<Timing> timings = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      Files.deleteIfExists(warehouse());
      if (start != null) {
        Files.copy(start, warehouse());
      }
      timings.add(Timing.of(command, log()));
      Figures.require(
          warehouse(),
          "SELECT string_agg(DISTINCT totals) FROM (" + each + ") AS found(totals)",
          totals);
    }
    return timings;
  }

  private static void print(String run, List<Timing> timings, List<Timing> first) {
    System.out.printf(
        Locale.ROOT,
        "| %s |%s %.2f |%n",
        run,
        Figures.cells(timings),
        Figures.median(timings).seconds() / Figures.median(first).seconds());
  }

  private Path warehouse() {
    return folder.resolve("tonight.duckdb");
  }

  private Path log() {
    return folder.resolve("estate.log");
  }
}
