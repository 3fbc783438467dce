package io.zferry.cli;

import io.zferry.files.FileStores;
import io.zferry.run.manifest.Staging;
import io.zferry.run.table.TableTarget;
import io.zferry.warehouse.DuckDbWarehouse;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The warehouse that a command fills, and what BigQuery needs to know of the table. */
final class TableFlags {
  @Mixin WarehouseFlags warehouse;

  @Option(
      names = "--staging",
      paramLabel = "gs://FOLDER",
      description = "For BigQuery: the folder for the ORC files, the stats file and any rejects.")
  @Nullable String staging;

  @Option(
      names = "--partition-by",
      paramLabel = "SPEC",
      description = "For BigQuery: COLUMN[:hour|day|month|year] or COLUMN:START:END:STEP.")
  @Nullable String partitionBy;

  @Option(
      names = "--cluster-by",
      paramLabel = "COLUMN",
      split = ",",
      description = "For BigQuery: up to four columns.")
  List<String> clusterBy = new ArrayList<>();

  /** Checks that the options go together, and starts DuckDB in the background. */
  void prepare(CommandLine command) {
    if (warehouse.isBigQuery()
        ? staging == null || !staging.startsWith("gs://")
        : staging != null) {
      throw new ParameterException(
          command, "--warehouse bigquery and --staging gs://BUCKET/FOLDER must be used together.");
    }
    if (!warehouse.isBigQuery()) {
      DuckDbWarehouse.warmUp();
    }
  }

  /** Where the sidecar and the scratch files go, with its closing slash. */
  String folder() {
    return staging == null ? FileStores.folderOf(warehouse.name) : Staging.folder(staging) + "/";
  }

  TableTarget target(String name, TableTarget.Mode mode, boolean addColumns) {
    return new TableTarget(name, mode, addColumns, partitionBy, List.copyOf(clusterBy));
  }
}
