package io.zferry.journal.apply;

import io.zferry.database.reject.Rejected;
import io.zferry.warehouse.FlatFile;
import java.io.Serializable;
import java.util.List;

/** What a task tells the last step of one table. */
public sealed interface TaskResult extends Serializable {
  /** The table's index among the run's. */
  int table();

  /**
   * @param cleared whether no row from before the run's entries is left
   * @param resume the first buffer with an entry whose commit cycle is still open
   */
  record Verdict(int table, boolean cleared, int resume) implements TaskResult {}

  /**
   * A scratch file for the table or for one of its change tables.
   *
   * @param target the name in the warehouse
   */
  record Staged(int table, String target, List<String> key, FlatFile file) implements TaskResult {}

  /** The rows and entries that did not decode. */
  record Rejects(int table, Rejected rejected) implements TaskResult {}
}
