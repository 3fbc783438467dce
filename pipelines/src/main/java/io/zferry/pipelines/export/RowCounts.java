package io.zferry.pipelines.export;

import io.zferry.encode.WrittenTotals;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.options.RejectLimit;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What became of some rows.
 *
 * @param empty the rows of CSV files that had no value and were passed over. They are not in {@code
 *     rows}
 * @param firstReject the message of the first, or empty
 */
public record RowCounts(
    long rows, long rejected, long empty, Message firstReject, WrittenTotals totals)
    implements Serializable {
  static final RowCounts NONE = new RowCounts(0, 0, 0, Message.EMPTY, WrittenTotals.NONE);

  public long records() {
    return rows - rejected;
  }

  RowCounts plus(RowCounts later) {
    return new RowCounts(
        rows + later.rows,
        rejected + later.rejected,
        empty + later.empty,
        rejected > 0 ? firstReject : later.firstReject,
        totals.plus(later.totals));
  }

  boolean isWithin(RejectLimit limit) {
    return rejected <= limit.allowed(rows);
  }

  /** Whether no further rows could bring the rejects within the limit. */
  static boolean exceedsFixedLimit(long rejected, RejectLimit limit) {
    return !limit.percent() && rejected > limit.allowed(0);
  }

  /**
   * Refuses a run with too many rejects, or with rows missing.
   *
   * @param expected how many rows the source said that it has
   */
  void judge(RejectLimit limit, @Nullable Long expected) {
    if (!isWithin(limit)) {
      throw ZferryException.data(
          "%s\nNo dataset was written: %d of the %d rows read were rejected, and %s is %s.",
          firstReject, rejected, rows, ReadOption.MAX_REJECTS, limit);
    }
    if (expected != null && expected != rows) {
      throw new ZferryException(
          ZferryException.Kind.SERVICE,
          "No dataset was written: the query gave "
              + expected
              + " rows, but "
              + rows
              + " arrived.");
    }
  }
}
