package io.zferry.pipelines.template;

import io.zferry.error.ZferryException;
import io.zferry.pipelines.ingest.IngestJob;
import io.zferry.pipelines.ingest.Input;
import io.zferry.run.manifest.LoadTarget;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.TableTarget;
import java.util.List;

/** The one load that parameters ask for, where there is no plan. */
final class RequestedLoad {
  private RequestedLoad() {}

  static IngestJob job(IngestOptions options) {
    List<String> names = Templates.list(options.getInput());
    if (names.isEmpty()) {
      throw ZferryException.setup("give the parameter input: data files, globs or a manifest.");
    }
    LoadTarget target = target(options);

    String stem = target.table() == null ? target.name() : Targets.stem(target.name(), options);
    return Targets.job(
            RunKey.random().text(),
            () -> Input.of(names, options.getCopybook(), Templates.readOptions(options)),
            target,
            stem,
            Templates.bigQuery(options))
        .checked();
  }

  private static LoadTarget target(IngestOptions options) {
    String table = options.getTable();
    String output = options.getOutput();
    TableTarget.Mode mode = Targets.mode(options);
    if (table != null && output == null) {
      return new LoadTarget(
          Targets.table(table, options, options.getAddColumns()), null, options.getStatsTable());
    }
    if (table != null || output == null) {
      throw ZferryException.setup("give either the parameter table or the parameter output.");
    }
    if (mode.keepsRows()
        || options.getAddColumns()
        || options.getPartitionBy() != null
        || options.getStaging() != null
        || options.getClusterBy() != null) {
      throw ZferryException.setup(
          "mode=append, merge or overwrite, add_columns, partition_by, cluster_by and staging need a table, not an output folder.");
    }
    return new LoadTarget(
        null,
        new LoadTarget.Folder(output.replaceFirst("/+$", ""), mode == TableTarget.Mode.REPLACE),
        options.getStatsTable());
  }
}
