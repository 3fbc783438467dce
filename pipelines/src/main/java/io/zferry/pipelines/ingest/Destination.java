package io.zferry.pipelines.ingest;

import io.zferry.format.FileFormat;
import io.zferry.read.ReadPlan;
import io.zferry.run.stats.TableStats;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Where a run's rows end up. */
public sealed interface Destination extends Serializable
    permits FolderDestination, TableDestination {
  FileFormat format();

  /** Refuses, before any decoding, a run that could not be published. It changes nothing. */
  void check(ReadPlan plan) throws IOException;

  /**
   * Makes the proved files the result. A repeat with the same key is harmless.
   *
   * @param tables for each of the plan's tables, its scratch files and what they hold
   * @return the same, with the final names and the warehouse's own counts
   */
  List<TableStats> publish(String runKey, ReadPlan plan, List<TableStats> tables)
      throws IOException;

  /** Whether what {@link #check} finds there may be this very run's rows. */
  boolean mayHold(String runKey) throws IOException;

  /** Hears that the run's sidecar is written. */
  default void finished(String runKey) throws IOException {}
}
