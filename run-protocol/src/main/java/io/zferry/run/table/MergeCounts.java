package io.zferry.run.table;

import io.zferry.run.stats.RowChanges;

/**
 * What a merge would do, from a comparison of its rows with the table's.
 *
 * @param absent the rows that delete a key which the table lacks
 * @param missing the table's rows that are deleted because their keys are not staged
 * @param tableRows the table's rows before the merge
 */
public record MergeCounts(RowChanges changes, long absent, long missing, long tableRows) {
  /** Refuses a merge that deletes more than it may. */
  public RowChanges allowed(Changes merge) {
    merge.limit().require(merge.rows().table().name(), changes.deleted(), tableRows);
    return changes;
  }
}
