package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.journal.apply.ApplyOptions;
import io.zferry.journal.apply.JournalJob;
import io.zferry.journal.collect.CollectionScope;
import io.zferry.journal.collect.Collector;
import io.zferry.journal.collect.JournalMasks;
import io.zferry.journal.landing.Landing;
import io.zferry.journal.landing.LandingCheckpoint;
import io.zferry.journal.landing.LandingLock;
import io.zferry.journal.toolbox.ToolboxSystem;
import io.zferry.pipelines.journal.JournalPipeline;
import io.zferry.print.Wording;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import io.zferry.run.json.StoredJson;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.warehouse.DuckDbWarehouse;
import java.io.IOException;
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
  /** What --json prints for a run that has no stats. */
  private record NothingMerged(List<TableStats> tables) {}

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

  @Option(
      names = "--allow-receiver-deletion",
      description =
          "Accept a journal with DLTRCV(*YES), whose receivers something else holds until they are collected.")
  boolean allowReceiverDeletion;

  @Option(names = "--allow-expired", description = CheckFlags.ALLOW_EXPIRED)
  boolean allowExpired;

  @Mixin LimitFlags limits;
  @Mixin BitDataFlags bitData;
  @Mixin MaskFlags masks;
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
            || Stream.of(tables, leftOut, resnapshot, masks.rules)
                .anyMatch(names -> !names.isEmpty());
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
        new JournalPipeline(
            landing,
            warehouse.open(cloud),
            new ApplyOptions(prefix, byRecordNumber, bitData.read(), limits.read(), allowExpired));
    if (library != null) {
      CollectionScope scope =
          new CollectionScope(library, tables, leftOut, resnapshot, allowReceiverDeletion);
      RunFinisher<RunStats> finisher =
          new RunFinisher<>(JournalJob.newRun(landing), RunStats.class);
      LandingCheckpoint landed =
          finisher.prepare(() -> FailedRun.Details.NONE, () -> collect(landing, scope));
      terminal.err().println("Landed " + landed.journal() + " up to " + landed.place() + ".");
      if (collectOnly) {
        finisher.finishWithNothingToDo();
      }
    }
    Optional<RunResult.Done<RunStats>> done =
        collectOnly ? Optional.empty() : pipeline.run(runner, terminal.err()::println);
    if (done.isPresent()) {
      print(done.get());
    } else if (limits.json) {
      terminal.summarize(new String(StoredJson.write(new NothingMerged(List.of())), UTF_8), "");
    } else if (!collectOnly) {
      terminal.summarize("Every table is up to date.\n", "");
    }
  }

  private LandingCheckpoint collect(Landing landing, CollectionScope scope) throws IOException {
    try (LandingLock lock = LandingLock.take(landing, cloud.access(), terminal.err()::println);
        ToolboxSystem system = ToolboxSystem.open(database.open(cloud))) {
      return new Collector(
              system,
              landing,
              lock,
              scope,
              new JournalMasks(masks.read(cloud), bitData.read()),
              Collector.BUFFER_BYTES,
              terminal.err()::println)
          .run();
    }
  }

  private void print(RunResult.Done<RunStats> done) {
    StringBuilder out = new StringBuilder();
    for (TableStats table : done.stats().tables()) {
      out.append(
          table.name()
              + ": "
              + Wording.count(table.rowsWritten(), "row")
              + " merged"
              + LimitFlags.changes(table)
              + "\n");
    }
    limits.print(terminal, done, out.toString());
  }
}
