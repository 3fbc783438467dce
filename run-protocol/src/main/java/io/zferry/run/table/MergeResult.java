package io.zferry.run.table;

import io.zferry.run.stats.RowChanges;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a merge ended.
 *
 * @param changes what it did. There are none if it was not made, or if an earlier try of the same
 *     run made it
 * @param stale present if it was not made, because the table lacks the versions of some KEEP rows.
 *     It is the lowest of those, spelt as in a query's result
 */
public record MergeResult(@Nullable RowChanges changes, Optional<String> stale) {
  public static final MergeResult MADE_EARLIER = new MergeResult(null, Optional.empty());

  public static MergeResult made(RowChanges changes) {
    return new MergeResult(changes, Optional.empty());
  }
}
