package io.zferry.pipelines.template;

import io.zferry.error.ZferryException;
import io.zferry.format.FileFormat;
import io.zferry.pipelines.ingest.Destination;
import io.zferry.pipelines.ingest.FolderDestination;
import io.zferry.pipelines.ingest.IngestJob;
import io.zferry.pipelines.ingest.Input;
import io.zferry.pipelines.ingest.StatsLog;
import io.zferry.pipelines.ingest.TableDestination;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.manifest.LoadTarget;
import io.zferry.run.manifest.Staging;
import io.zferry.run.table.TableTarget;
import io.zferry.warehouse.BigQueryWarehouse;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads where the parameters send rows, and makes the job that takes an input there. */
final class Targets {
  private Targets() {}

  static TableTarget table(String name, TableOptions options, boolean addColumns) {
    List<String> clusterBy =
        Templates.list(Objects.requireNonNullElse(options.getClusterBy(), "").replace(',', ';'));
    return new TableTarget(name, mode(options), addColumns, options.getPartitionBy(), clusterBy);
  }

  static TableTarget.Mode mode(TableOptions options) {
    String text = Objects.requireNonNullElse(options.getMode(), "create");
    return Stream.of(TableTarget.Mode.values())
        .filter(mode -> mode.name().equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () ->
                ZferryException.setup(
                    "mode is create, replace, append, merge or overwrite, not " + text + "."));
  }

  /** The start of the names of the files that a run makes on its way to a table. */
  static String stem(String table, TableOptions options) {
    String folder = options.getStaging() == null ? options.getTempLocation() : options.getStaging();
    if (folder == null) {
      throw ZferryException.setup("give the parameter staging: a gs:// folder for the ORC files.");
    }
    return Run.stem(Staging.folder(folder) + "/", table);
  }

  /** The stem serves a table. A folder has its sidecar and rejects beside it. */
  static IngestJob job(
      String runKey,
      RunFinisher.Preparation<Input> input,
      LoadTarget target,
      String stem,
      BigQueryWarehouse bigQuery) {
    TableTarget table = target.table();
    String statsTable = target.statsTable();
    Destination destination =
        table != null
            ? new TableDestination(bigQuery, table, stem)
            : new FolderDestination(
                target.name(), FileFormat.ORC, target.mode() == TableTarget.Mode.REPLACE);
    return IngestJob.of(
        destination.newRun().withKey(runKey),
        input,
        destination,
        statsTable == null ? null : new StatsLog(bigQuery, statsTable));
  }
}
