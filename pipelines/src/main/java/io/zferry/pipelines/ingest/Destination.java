package io.zferry.pipelines.ingest;

import io.zferry.error.Failure;
import io.zferry.format.FileFormat;
import io.zferry.read.ReadPlan;
import io.zferry.run.finish.Run;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.LoadedInput;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Where a run's rows end up. */
public sealed interface Destination extends Serializable
    permits FolderDestination, TableDestination {
  FileFormat format();

  /** A new run on this destination. */
  Run newRun();

  /** Refuses, before any decoding, a run that could not be published. It changes no rows. */
  void check(Run run, ReadPlan plan) throws IOException;

  /**
   * Checks the destination again, and makes the verified files its contents. A repeat is harmless.
   *
   * @param tables for each of the plan's tables, its scratch files and what they hold
   * @return the same, with the final names and the warehouse's own counts
   */
  List<TableStats> publish(Run run, ReadPlan plan, List<TableStats> tables, LoadedInput input)
      throws IOException;

  /** Whether {@link #publish} is known to have changed nothing when it failed like this. */
  boolean isUnchangedAfter(Run run, Failure failure);

  /** Whether {@link #check} would refuse this very run's rows, if an earlier try published them. */
  boolean refusesRepeats();

  /** Called once the run's stats are stored. */
  default void finished(Run run) throws IOException {}
}
