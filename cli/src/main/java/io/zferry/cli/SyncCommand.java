package io.zferry.cli;

import static java.util.Objects.requireNonNull;

import io.zferry.database.copy.BulkCopy;
import io.zferry.database.copy.SchemaCopy;
import io.zferry.database.jdbc.Database;
import io.zferry.database.source.Relation;
import io.zferry.database.source.SourceRequest;
import io.zferry.database.source.SourceSession;
import io.zferry.database.source.SourceSessions;
import io.zferry.database.sync.SchemaSync;
import io.zferry.database.sync.SyncPlanner;
import io.zferry.database.sync.SyncRequest;
import io.zferry.database.sync.SyncRequest.Increments;
import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import io.zferry.pipelines.sync.SyncPipeline;
import io.zferry.print.Wording;
import io.zferry.run.finish.Run;
import io.zferry.run.stats.NightStats;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.ColumnNames;
import io.zferry.warehouse.DuckDbFiles;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

@Command(description = "Copy a database's table, view, query or schema, in full or by its changes.")
final class SyncCommand implements Subcommand {
  private static final Set<String> FOR_WAREHOUSES =
      Set.of(
          "--version-column",
          "--keep-deleted",
          "--trust-version",
          "--as-text",
          "--mask",
          "--mask-key",
          "--partitions",
          "--new-source",
          "--drop-kept-rows",
          "--max-rejects",
          "--json",
          "--tables",
          "--leave-out",
          "--prefix",
          "--warehouse",
          "--dataset",
          "--location",
          "--reconcile",
          "--allow-expired",
          "--staging",
          "--partition-by",
          "--cluster-by");

  private static final Set<String> FOR_ONE_TABLE =
      Set.of("--source", "--query", "--table", "--key", "--partition-by", "--cluster-by");

  private final Terminal terminal;
  private boolean failed;

  @Spec CommandSpec command;

  @Mixin DatabaseFlags database;

  @Option(
      names = "--source",
      paramLabel = "[SCHEMA.]NAME",
      description = "The table or view to read.")
  @Nullable String source;

  @Option(
      names = "--query",
      paramLabel = "SQL",
      description = "A query to read instead of --source.")
  @Nullable String query;

  @Mixin SchemaFlags schema;

  @Option(
      names = "--key",
      paramLabel = "COLUMN",
      split = ",",
      description = "The columns that identify a row. Default: the primary key.")
  List<String> key = new ArrayList<>();

  @Option(
      names = "--version-column",
      paramLabel = "COLUMN",
      split = ",",
      description =
          "A column that changes whenever its row does. With it, only changed rows are read in full. For --schema, each table uses the first of these that it has.")
  List<String> versions = new ArrayList<>();

  @Option(names = "--keep-deleted", description = "Keep the rows that the source has deleted.")
  boolean keepDeleted;

  @Option(
      names = "--trust-version",
      description = "Do not compare keys. Deletes and late commits are then missed.")
  boolean trustVersion;

  @Option(
      names = "--new-source",
      description = "Accept that the table was filled from another source.")
  boolean newSource;

  @Option(
      names = "--drop-kept-rows",
      description = "Delete the rows that earlier runs kept with --keep-deleted.")
  boolean dropKeptRows;

  @Option(
      names = "--as-text",
      paramLabel = "COLUMN",
      split = ",",
      description = "Read these columns as text, in the database's own format.")
  List<String> asText = new ArrayList<>();

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description =
          "The maximum number of key ranges to read in parallel. Default: the number of cores, up to 8.")
  int partitions = Math.min(8, Runtime.getRuntime().availableProcessors());

  @Option(names = "--table", paramLabel = "NAME", description = "Default: the source's name.")
  @Nullable String table;

  @Option(
      names = "--mode",
      paramLabel = "create|replace|append",
      description =
          "Default: create, which refuses a table that has rows unless this sync created it.")
  TableTarget.Mode mode = TableTarget.Mode.CREATE;

  @Mixin LimitFlags limits;
  @Mixin BitDataFlags bitData;
  @Mixin MaskFlags masks;
  @Mixin TableFlags into;

  @Mixin CheckFlags checks;
  @Mixin CopyFlags copy;

  @Mixin CloudFlags cloud;

  @Unmatched List<String> beamArguments = new ArrayList<>();

  SyncCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Subcommand.super.call();
    return failed ? 1 : 0;
  }

  @Override
  public void run() throws IOException {
    Database from = database.open(cloud);
    Database to = copy.open(database, cloud);
    if (to == null) {
      intoWarehouse(from);
    } else if (copy.schemaOnly && !copy.apply) {
      Writer out = terminal.text();
      out.write(intoDatabase(from, to));
      out.flush();
    } else {
      terminal.summarize(intoDatabase(from, to), "");
    }
  }

  private SourceRequest request(Database from) {
    return new SourceRequest(from, source, query, key, asText, bitData.read());
  }

  private void intoWarehouse(Database from) throws IOException {
    BeamStart beam =
        new BeamStart(cloud, beamArguments, wrong -> DatabaseFlags.unknown(command, beamArguments));
    prepare(from, beam);
    if (schema.read().isPresent()) {
      wholeSchema(from, beam);
      return;
    }
    SyncPipeline.Done done = SyncPipeline.run(oneTable(from), beam);
    if (!done.job().advice().isEmpty()) {
      terminal.err().println(done.job().advice());
    }
    TableStats stats = done.result().stats().tables().get(0);
    limits.print(
        terminal,
        done.result(),
        String.format(
            Locale.ROOT,
            "%s %s of %s into %s%s.%n",
            done.job().readsChanges() ? "Merged" : "Loaded",
            Wording.count(stats.rowsWritten(), "row"),
            done.job().relation().name(),
            stats.name(),
            done.job().readsChanges() ? LimitFlags.changes(stats) : ""));
  }

  private void wholeSchema(Database from, BeamStart beam) throws IOException {
    long started = System.currentTimeMillis();
    List<NightStats.Dataset> tables;
    DuckDbFiles.Hold hold = DuckDbFiles.hold();
    try (hold;
        SourceSessions sessions = new SourceSessions(SourceSession.Sharing.ALWAYS)) {
      tables = new Night(terminal).run(members(from, sessions, ""), beam);
    }
    NightStats night =
        new NightStats(
            requireNonNull(schema.name),
            Map.of(),
            Instant.now().toString(),
            System.currentTimeMillis() - started,
            tables);
    failed = night.failures() > 0;
    new Night(terminal).print(night, "table", limits.json, "");
  }

  /** Refuses wrong usage. */
  private void prepare(Database from, BeamStart beam) {
    if (schema.read().isPresent()) {
      refuse(FOR_ONE_TABLE, " applies to one table, and cannot be used with --schema.");
    } else if (versions.size() > 1) {
      throw wrong("One table has one --version-column.");
    }
    into.prepare(command.commandLine());
    beam.reach(Stream.concat(Stream.ofNullable(into.staging), from.driverJars().stream()));
  }

  /** Refuses wrong usage of a job file's entry, and does not connect yet. */
  Night.Entry entry(String name, SourceSessions sessions, BeamStart beam) {
    // A job file is run again after any entry fails, and a database's rows have no repeat guard.
    if (mode == TableTarget.Mode.APPEND) {
      throw wrong(
          "A job file cannot append a database's rows, because a rerun would add them again."
              + " Give this entry \"mode: replace\" or a \"version-column:\", or append with a separate zferry sync command.");
    }
    Database from = database.open(cloud);
    prepare(from, beam);
    if (schema.read().isPresent()) {
      return () -> members(from, sessions, name + ".");
    }
    SyncRequest request = oneTable(from);
    return () -> Map.of(name, planner(request, null, sessions));
  }

  /** Each table of the schema by its name, after {@code label}. */
  private Map<String, Night.Planner> members(Database from, SourceSessions sessions, String label) {
    SchemaSync sync =
        new SchemaSync(
            from,
            schema.read().orElseThrow(),
            versions,
            asText,
            bitData.read(),
            masks.read(cloud),
            schema.prefix);
    Map<String, Night.Planner> planners = new LinkedHashMap<>();
    Map<String, String> taken = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (SchemaSync.Member member : sync.members(sessions.of(from))) {
      Increments increments =
          mode == TableTarget.Mode.APPEND && member.version() == null
              ? null
              : new Increments(member.version(), keepDeleted, trustVersion);
      String other = taken.putIfAbsent(member.target(), member.name());
      planners.put(
          label + member.name(),
          other == null
              ? planner(
                  request(member.source(), member.target(), increments),
                  member.described(),
                  sessions)
              : placing -> {
                throw ZferryException.setup(
                    "%s and %s would both be named %s. Leave this one out, and sync it alone with %s.",
                    other, member.name(), member.target(), OptionRef.option("table"));
              });
    }
    return planners;
  }

  private static Night.Planner planner(
      SyncRequest request, @Nullable Relation described, SourceSessions sessions) {
    return placing ->
        new SyncPipeline(
            SyncPlanner.plan(
                request,
                described,
                () -> sessions.of(request.source().database()),
                placing.apply(request.newRun())));
  }

  private SyncRequest oneTable(Database from) {
    return request(
        request(from),
        table(),
        Increments.of(versions.isEmpty() ? null : versions.get(0), keepDeleted, trustVersion));
  }

  private SyncRequest request(SourceRequest asked, String name, @Nullable Increments increments) {
    return new SyncRequest(
        asked,
        masks.read(cloud),
        into.warehouse.open(cloud),
        into.target(name, mode, true).checkedBy(checks.reconcile, checks.allowExpired),
        increments,
        partitions,
        Run.stem(into.folder(), name),
        new SyncRequest.Guards(limits.read(), newSource, dropKeptRows));
  }

  private void refuse(Set<String> options, String why) {
    for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
      if (options.contains(option.longestName())) {
        throw wrong(option.longestName() + why);
      }
    }
  }

  private String table() {
    if (table == null && source == null) {
      throw wrong("A table name cannot be derived from a query. Set one with --table.");
    }
    return table != null
        ? table
        : ColumnNames.sanitize(
            requireNonNull(source).replaceAll("[\"\\[\\]]", "").replaceFirst(".*\\.", ""));
  }

  private String intoDatabase(Database from, Database to) {
    if (!beamArguments.isEmpty()) {
      throw DatabaseFlags.unknown(command, beamArguments);
    }
    refuse(FOR_WAREHOUSES, " applies to a warehouse, and cannot be used with --to-jdbc.");
    if (schema.name != null && !copy.schemaOnly) {
      throw wrong(
          "With --to-jdbc, --schema needs --schema-only. Copy each table's rows with --source.");
    }
    cloud.reach(from.driverJars().stream());
    if (!copy.schemaOnly) {
      BulkCopy.Done done = BulkCopy.run(request(from), to, table, mode, limits.read().deletes());
      return "Copied " + Wording.count(done.rows(), "row") + " into " + done.table() + ".\n";
    }
    if (schema.name != null && (source != null || query != null || table != null)) {
      throw wrong("--schema cannot be used with --source, --query or --table.");
    }
    SchemaCopy.Script script =
        schema.name == null
            ? SchemaCopy.ofTable(request(from), to, table, copy.apply)
            : SchemaCopy.ofSchema(from, schema.name, to, copy.apply);
    if (!script.leftOut().isEmpty()) {
      terminal.err().println("Not carried over: " + String.join(", ", script.leftOut()) + ".");
    }
    terminal
        .err()
        .println(
            script.statements().isEmpty()
                ? "Nothing to change."
                : copy.apply ? "Applied." : "Not applied. Add --apply to run it.");
    return script.text();
  }

  private ParameterException wrong(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
