package io.zferry.cli;

import io.zferry.journal.collect.CollectionScope;
import io.zferry.journal.collect.Collector;
import io.zferry.journal.landing.Landing;
import io.zferry.journal.landing.LandingCheckpoint;
import io.zferry.journal.landing.LandingLock;
import io.zferry.journal.toolbox.ToolboxSystem;
import io.zferry.pipelines.journal.JournalPipeline;
import io.zferry.print.Wording;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.warehouse.DuckDbWarehouse;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

@Command(description = "Keep copies of IBM i tables up to date from their journal.")
final class JournalCommand implements Subcommand {
  private final Terminal terminal;

  @Spec CommandSpec command;

  @Option(
      names = "--landing",
      required = true,
      paramLabel = "FOLDER",
      description =
          "The local or gs:// folder for journal entries, snapshots and the checkpoint. Without --jdbc, its contents are applied.")
  String folder;

  @Mixin DatabaseFlags database;

  @Option(names = "--schema", paramLabel = "LIBRARY", description = "The library of the tables.")
  @Nullable String library;

  @Option(names = "--tables", paramLabel = "TABLE", split = ",", description = "Default: all.")
  List<String> tables = new ArrayList<>();

  @Option(
      names = "--leave-out",
      paramLabel = "TABLE",
      split = ",",
      description = "Tables to exclude.")
  List<String> leftOut = new ArrayList<>();

  @Option(
      names = "--resnapshot",
      paramLabel = "TABLE",
      arity = "0..1",
      split = ",",
      fallbackValue = CollectionScope.ALL,
      description =
          "Take a new snapshot of these tables, or of all, and discard their changes that are not yet applied.")
  List<String> resnapshot = new ArrayList<>();

  @Option(
      names = "--collect-only",
      description = "Save the journal entries, but do not update the warehouse.")
  boolean collectOnly;

  @Option(
      names = "--by-rrn",
      description = "Merge by relative record number even if the table has a primary key.")
  boolean byRecordNumber;

  @Option(
      names = "--prefix",
      paramLabel = "TEXT",
      description = "A prefix for the name of each warehouse table.")
  String prefix = "";

  @Mixin WarehouseFlags warehouse;
  @Mixin CloudFlags cloud;
  @Unmatched List<String> beamArguments = new ArrayList<>();

  JournalCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() throws IOException {
    boolean collects =
        collectOnly
            || database.url != null
            || library != null
            || Stream.of(tables, leftOut, resnapshot).anyMatch(names -> !names.isEmpty());
    if (collects && (database.url == null || library == null)) {
      throw new ParameterException(
          command.commandLine(), "To collect, give both --jdbc and --schema.");
    }
    if (warehouse.isBigQuery() && !folder.startsWith("gs://")) {
      throw new ParameterException(
          command.commandLine(), "--warehouse bigquery needs --landing gs://BUCKET/FOLDER.");
    }
    BeamStart runner =
        new BeamStart(cloud, beamArguments, wrong -> DatabaseFlags.unknown(command, beamArguments));
    if (!collectOnly && !warehouse.isBigQuery()) {
      DuckDbWarehouse.warmUp();
    }
    runner.reach(Stream.concat(Stream.of(folder), database.driverJars.stream()));
    Landing landing = new Landing(folder);
    JournalPipeline pipeline =
        new JournalPipeline(landing, warehouse.open(cloud), prefix, byRecordNumber);
    if (library != null) {
      collect(landing, new CollectionScope(library, tables, leftOut, resnapshot));
    }
    if (!collectOnly) {
      print(pipeline.run(runner), pipeline.sidecar());
    }
  }

  private void collect(Landing landing, CollectionScope scope) throws IOException {
    try (LandingLock lock = LandingLock.take(landing, cloud.access(), terminal.err()::println);
        ToolboxSystem system = ToolboxSystem.open(database.open(cloud))) {
      LandingCheckpoint landed =
          new Collector(
                  system, landing, lock, scope, Collector.BUFFER_BYTES, terminal.err()::println)
              .run();
      terminal.err().println("Landed " + landed.journal() + " up to " + landed.place() + ".");
    }
  }

  private void print(Optional<RunStats> stats, String sidecar) throws IOException {
    Writer out = terminal.text();
    for (TableStats table : stats.map(RunStats::tables).orElse(List.of())) {
      out.write(table.name() + ": " + Wording.count(table.rowsWritten(), "row") + " merged\n");
    }
    out.write(stats.isPresent() ? "Stats: " + sidecar + "\n" : "Every table is up to date.\n");
    out.flush();
  }
}
