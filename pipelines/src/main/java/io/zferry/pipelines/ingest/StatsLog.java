package io.zferry.pipelines.ingest;

import io.zferry.run.stats.RunStats;
import io.zferry.warehouse.BigQueryWarehouse;
import java.io.Serializable;

/** A BigQuery table that gets a row for each run. */
public record StatsLog(BigQueryWarehouse warehouse, String table) implements Serializable {
  void record(RunStats stats) {
    warehouse.record(table, stats.runKey(), stats);
  }
}
