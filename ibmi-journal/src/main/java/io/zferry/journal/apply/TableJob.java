package io.zferry.journal.apply;

import static java.util.Objects.requireNonNull;

import io.zferry.journal.landing.TableLayout;
import io.zferry.journal.landing.TrackedTable;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What one run does for one table.
 *
 * @param target the warehouse table's name
 * @param earlier null where the table is new to the warehouse
 * @param merges the sequence of the table's position
 */
record TableJob(
    TrackedTable table,
    String target,
    boolean byRecordNumber,
    @Nullable ApplyCheckpoint earlier,
    long merges)
    implements Serializable {

  TrackedTable.Snapshot snapshot() {
    return requireNonNull(table.snapshot());
  }

  /** Whether the rows are made anew, from the snapshot and all entries after it. */
  boolean replaces() {
    return earlier == null
        || !earlier.snapshot().equals(snapshot().file())
        || earlier.byRecordNumber() != byRecordNumber;
  }

  /** The cycles that ended in this buffer or before it are in the warehouse, or were given up. */
  int through() {
    return Math.max(table.since(), earlier == null ? 0 : earlier.through());
  }

  int firstBuffer() {
    int resume = Math.max(table.since() + 1, earlier == null ? 0 : earlier.resume());
    return replaces() ? Math.min(resume, snapshot().after() + 1) : resume;
  }

  String changeTable(TableLayout layout) {
    return target + "_changes_v" + table.versionOf(layout);
  }
}
