package io.zferry.cli;

import io.zferry.error.ZferryException;
import io.zferry.warehouse.BigQueryWarehouse;
import io.zferry.warehouse.DuckDbWarehouse;
import io.zferry.warehouse.Warehouse;
import java.io.File;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which warehouse. */
final class WarehouseFlags {
  static final String USUAL = "zferry.duckdb";

  @Option(
      names = "--warehouse",
      paramLabel = "FILE.duckdb|bigquery",
      description = "Default: zferry.duckdb.")
  String name = USUAL;

  @Option(
      names = "--dataset",
      paramLabel = "NAME",
      description = "The BigQuery dataset for table names that do not include one.")
  @Nullable String dataset;

  @Option(
      names = "--location",
      paramLabel = "REGION",
      description = "The BigQuery location. Default: the dataset's.")
  @Nullable String location;

  @Option(
      names = "--read-endpoint",
      paramLabel = "URL",
      description =
          "A private endpoint for BigQuery's Storage Read API. Default: --google-endpoint.")
  @Nullable String readEndpoint;

  boolean isBigQuery() {
    return name.equalsIgnoreCase("bigquery");
  }

  /** The files that hold the warehouse, which no output may replace. */
  Stream<String> files() {
    return isBigQuery() ? Stream.empty() : Stream.of(name, name + ".wal");
  }

  Warehouse open(CloudFlags cloud) {
    if (!isBigQuery()) {
      requireDuckDbIsMeant();
      return new DuckDbWarehouse(name);
    }
    if (cloud.project == null) {
      throw ZferryException.setup(
          "--warehouse bigquery needs --project, the project that runs its jobs.");
    }
    return new BigQueryWarehouse(cloud.access(), cloud.project, dataset, location)
        .readingAt(readEndpoint);
  }

  /** Rows that were meant for BigQuery must not end in a local file, with status 0. */
  private void requireDuckDbIsMeant() {
    if (dataset != null || location != null || readEndpoint != null) {
      throw ZferryException.setup(
          "--dataset, --location and --read-endpoint need --warehouse bigquery.");
    }
    if (name.matches("[^./\\\\]*") && !new File(name).isFile()) {
      throw ZferryException.setup(
          "--warehouse " + name + ": give bigquery, or a file name such as " + name + ".duckdb.");
    }
  }
}
