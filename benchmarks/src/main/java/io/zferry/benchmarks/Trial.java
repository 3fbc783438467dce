package io.zferry.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.zferry.benchmarks.readback.DuckDbTotals;
import io.zferry.benchmarks.readback.ExportedBytes;
import io.zferry.benchmarks.readback.OrcTotals;
import io.zferry.benchmarks.readback.TextTotals;
import io.zferry.benchmarks.workload.Contents;
import io.zferry.benchmarks.workload.Dataset;
import io.zferry.benchmarks.workload.Totals;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Times one feature on one dataset, and checks what it wrote. Closing it deletes the output. */
final class Trial implements Closeable {
  /** What is timed. */
  interface Step {
    Measurement run(Trial trial) throws IOException, InterruptedException;
  }

  private interface ReadBack {
    Totals totals() throws IOException;
  }

  private static final int SHOWN_RECORDS = 10;
  private static final String RIGHT = "totals right";

  private final Programs programs;
  private final Dataset dataset;
  private final Contents contents;
  private final Path scratch;
  private final Path output;
  private final Path printed;
  private final Path log;
  private boolean readsBack = true;

  Trial(Programs programs, Dataset dataset, Path log) throws IOException {
    this.programs = programs;
    this.dataset = dataset;
    this.contents = dataset.contents();
    this.scratch = Files.createTempDirectory(dataset.folder(), "run");
    this.output = scratch.resolve("output");
    this.printed = scratch.resolve("printed");
    this.log = log;
  }

  /**
   * For a round that repeats one whose output was right. Reading it back takes longer than the run.
   */
  Trial unread() {
    readsBack = false;
    return this;
  }

  /** Cobrix keeps a spoiled record, with NULL for its invalid number. */
  Measurement cobrix() throws IOException, InterruptedException {
    Timing timing = time(programs.cobrix(dataset, output));
    List<Path> files = Format.ORC.files(output);
    return new Measurement(
        timing,
        bytes(files),
        RIGHT
            + (contents.spoiled().records() > 0
                ? ", with the bad records kept and their bad fields NULL"
                : ""),
        OrcTotals.of(files).differenceFrom(contents.sound().plus(contents.spoiled())));
  }

  Measurement convert(Format format) throws IOException, InterruptedException {
    Timing timing = time(programs.convert(dataset, format, output));
    List<Path> files = format.files(output);
    return checked(
        timing, bytes(files), () -> format.totals(files, dataset.workload()), rejectsWritten());
  }

  Measurement load() throws IOException, InterruptedException {
    Path database = scratch.resolve("output.duckdb");
    Timing timing = time(programs.load(dataset, database));
    return checked(
        timing,
        Files.size(database),
        () -> DuckDbTotals.ofTable(database, Programs.TABLE),
        rejectsWritten());
  }

  Measurement show() throws IOException, InterruptedException {
    Timing timing = time(programs.show(dataset));
    Totals shown = TextTotals.ofJsonLines(List.of(printed));
    return new Measurement(
        timing,
        0,
        "first records right",
        shown.differenceFrom(dataset.firstRecords(SHOWN_RECORDS)));
  }

  /** Times DuckDB's own import of Parquet that an untimed conversion has made. */
  Measurement bareImport() throws IOException, InterruptedException {
    Path database = scratch.resolve("output.duckdb");
    Timing.of(programs.convert(dataset, Format.PARQUET, output), log);
    Timing whole = time(Programs.bareImport(output, database));
    Timing statement =
        new Timing(
            Double.parseDouble(Files.readString(printed).strip()),
            whole.processorSeconds(),
            whole.peakBytes());
    return checked(
        statement,
        Files.size(database),
        () -> DuckDbTotals.ofTable(database, Programs.TABLE),
        rejectsWritten());
  }

  /** Times the export of ORC that an untimed conversion has made. */
  Measurement export() throws IOException, InterruptedException {
    Timing.of(programs.convert(dataset, Format.ORC, output), log);
    return timeExport();
  }

  private Measurement timeExport() throws IOException, InterruptedException {
    Path export = scratch.resolve("export.dat");
    Timing timing = time(programs.export(dataset, output, export));
    return new Measurement(
        timing,
        Files.size(export),
        "bytes equal" + (contents.spoiled().records() > 0 ? ", less the bad records" : ""),
        readsBack ? ExportedBytes.differenceFrom(dataset, export) : Optional.empty());
  }

  /** Times the export of one CSV file that an untimed conversion has made. */
  Measurement exportCsv() throws IOException, InterruptedException {
    List<String> convert = new ArrayList<>(programs.convert(dataset, Format.CSV, output));
    convert.add("--split-size=" + 2_000_000L * dataset.megabytes());
    Timing.of(convert, log);
    return timeExport();
  }

  Measurement rows() throws IOException, InterruptedException {
    Timing timing = time(programs.rows(dataset));
    Contents found = new ObjectMapper().readValue(printed.toFile(), Contents.class);
    return checked(timing, 0, found::sound, found.spoiled().records());
  }

  @Override
  public void close() throws IOException {
    delete(scratch);
  }

  static void delete(Path tree) throws IOException {
    try (Stream<Path> paths = Files.walk(tree)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }

  private Timing time(List<String> command) throws IOException, InterruptedException {
    // No contestant pays for the kernel's writing of what came before it.
    new ProcessBuilder("sync").start().waitFor();
    dataset.warm();
    return Timing.of(command, printed, log);
  }

  private Measurement checked(Timing timing, long bytes, ReadBack output, long rejects)
      throws IOException {
    long spoiled = contents.spoiled().records();
    Optional<String> fault =
        rejects == spoiled
            ? readsBack ? output.totals().differenceFrom(contents.sound()) : Optional.empty()
            : Optional.of(rejects + " rejects, not " + spoiled);
    return new Measurement(timing, bytes, RIGHT, fault);
  }

  private long rejectsWritten() throws IOException {
    try (Stream<Path> files = Files.list(scratch)) {
      return TextTotals.ofJsonLines(
              files.filter(file -> file.toString().endsWith(".rejects.jsonl")).toList())
          .records();
    }
  }

  private static long bytes(List<Path> files) {
    return files.stream().mapToLong(file -> file.toFile().length()).sum();
  }
}
