package io.zferry.cli;

import static java.util.Objects.requireNonNull;

import io.zferry.database.copy.BulkCopy;
import io.zferry.database.copy.SchemaCopy;
import io.zferry.database.jdbc.Database;
import io.zferry.database.source.SourceRequest;
import io.zferry.database.sync.SyncRequest;
import io.zferry.pipelines.sync.SyncPipeline;
import io.zferry.print.Wording;
import io.zferry.run.finish.Run;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.ColumnNames;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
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

@Command(description = "Copy a database's table, view or query, in full or by its changes.")
final class SyncCommand implements Subcommand {
  private static final Set<String> FOR_WAREHOUSES =
      Set.of(
          "--version-column",
          "--keep-deleted",
          "--trust-version",
          "--as-text",
          "--partitions",
          "--warehouse",
          "--dataset",
          "--location",
          "--reconcile",
          "--allow-expired",
          "--staging",
          "--partition-by",
          "--cluster-by");

  private final Terminal terminal;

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

  @Option(
      names = "--key",
      paramLabel = "COLUMN",
      split = ",",
      description = "The columns that identify a row. Default: the primary key.")
  List<String> key = new ArrayList<>();

  @Option(
      names = "--version-column",
      paramLabel = "COLUMN",
      description =
          "A column that changes whenever its row does. With it, only changed rows are read in full.")
  @Nullable String version;

  @Option(names = "--keep-deleted", description = "Keep the rows that the source has deleted.")
  boolean keepDeleted;

  @Option(
      names = "--trust-version",
      description = "Do not compare keys. Deletes and late commits are then missed.")
  boolean trustVersion;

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

  @Mixin BitDataFlags bitData;
  @Mixin TableFlags into;

  @Mixin CheckFlags checks;
  @Mixin CopyFlags copy;

  @Mixin CloudFlags cloud;

  @Unmatched List<String> beamArguments = new ArrayList<>();

  SyncCommand(Terminal terminal) {
    this.terminal = terminal;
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

  private void intoWarehouse(Database from) {
    BeamStart runner =
        new BeamStart(cloud, beamArguments, wrong -> DatabaseFlags.unknown(command, beamArguments));
    into.prepare(command.commandLine());
    runner.reach(Stream.concat(Stream.ofNullable(into.staging), from.driverJars().stream()));
    SourceRequest asked = request(from);
    String name = table();
    SyncPipeline.Done done =
        SyncPipeline.run(
            new SyncRequest(
                asked,
                into.warehouse.open(cloud),
                into.target(name, mode, true).checkedBy(checks.reconcile, checks.allowExpired),
                SyncRequest.Increments.of(version, keepDeleted, trustVersion),
                partitions,
                Run.stem(into.folder(), name)),
            runner);
    terminal.summarize(
        String.format(
            Locale.ROOT,
            "%s %s of %s into %s.%nStats: %s%n",
            done.job().readsChanges() ? "Merged" : "Loaded",
            Wording.count(done.result().stats().recordsWritten(), "row"),
            done.job().relation().name(),
            name,
            done.result().statsFile()),
        done.result().warning());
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
    for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
      if (FOR_WAREHOUSES.contains(option.longestName())) {
        throw wrong(
            option.longestName() + " applies to a warehouse, and cannot be used with --to-jdbc.");
      }
    }
    cloud.reach(from.driverJars().stream());
    if (!copy.schemaOnly) {
      BulkCopy.Done done = BulkCopy.run(request(from), to, table, mode);
      return "Copied " + Wording.count(done.rows(), "row") + " into " + done.table() + ".\n";
    }
    if (copy.schema != null && (source != null || query != null || table != null)) {
      throw wrong("--schema cannot be used with --source, --query or --table.");
    }
    SchemaCopy.Script script =
        copy.schema == null
            ? SchemaCopy.ofTable(request(from), to, table, copy.apply)
            : SchemaCopy.ofSchema(from, copy.schema, to, copy.apply);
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
