package io.zferry.cli;

import io.zferry.pipelines.ingest.DefaultTable;
import io.zferry.pipelines.ingest.Destination;
import io.zferry.pipelines.ingest.Input;
import io.zferry.pipelines.ingest.StatsLog;
import io.zferry.pipelines.ingest.TableDestination;
import io.zferry.run.finish.Run;
import io.zferry.run.table.TableTarget;
import io.zferry.warehouse.BigQueryWarehouse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(description = "Load datasets into a DuckDB or BigQuery table.")
final class LoadCommand extends IngestCommand {
  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "Default: named after the first data file.")
  @Nullable String table;

  @Option(
      names = "--mode",
      paramLabel = "create|replace|append|merge|overwrite",
      description = "Default: create, which refuses a table that has rows.")
  TableTarget.Mode mode = TableTarget.Mode.CREATE;

  @Option(
      names = "--add-columns",
      description = "Let an append, merge or overwrite add the columns that the table lacks.")
  boolean addColumns;

  @Mixin TableFlags into;

  @Option(
      names = {"--stats-table", "--stats_table"},
      paramLabel = "TABLE",
      description = "For BigQuery: a table that gets a row for each run.")
  @Nullable String statsTable;

  LoadCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public void describe(CommandSpec command) {
    super.describe(command);
    ReadingFlags.addTableOptions(command);
  }

  @Override
  String prepare() {
    into.prepare(command.commandLine());
    if (statsTable != null && !into.warehouse.isBigQuery()) {
      throw new ParameterException(
          command.commandLine(), "--stats-table is for --warehouse bigquery.");
    }
    return into.folder();
  }

  @Override
  Destination destination() throws IOException {
    String name = table();
    return new TableDestination(
        into.warehouse.open(cloud),
        into.target(name, mode, addColumns),
        Run.stem(into.folder(), name));
  }

  @Override
  @Nullable StatsLog statsLog() {
    return statsTable != null && into.warehouse.open(cloud) instanceof BigQueryWarehouse bigQuery
        ? new StatsLog(bigQuery, statsTable)
        : null;
  }

  private String table() throws IOException {
    if (table != null) {
      return table;
    }
    String source = Input.isManifest(data.get(0)) ? Input.datasetOf(data) : data.get(0);
    return DefaultTable.of(source)
        .orElseThrow(
            () ->
                new ParameterException(
                    command.commandLine(),
                    "A table name cannot be derived from " + source + ". Set one with --table."));
  }
}
