package io.zferry.stats;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.ListColumn;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Keeps the least and greatest count of bytes in a value, or of items in a list. */
final class LengthAccumulator implements ColumnAccumulator {
  private int least = Integer.MAX_VALUE;
  private int greatest = -1;

  @Override
  public void add(Column column) {
    if (column instanceof BytesColumn bytes) {
      int[] lengths = bytes.lengths();
      if (mayWiden(lengths, column.size())) {
        for (int row = 0; row < column.size(); row++) {
          widen(lengths[row], column.isNull(row));
        }
      }
    } else {
      ListColumn list = (ListColumn) column;
      for (int row = 0; row < list.size(); row++) {
        widen(list.length(row), list.isNull(row));
      }
    }
  }

  /** The JIT makes this a vector loop that is three times as fast as one of minima and maxima. */
  private boolean mayWiden(int[] lengths, int count) {
    int low = least;
    int high = greatest;
    int outside = 0;
    for (int row = 0; row < count; row++) {
      outside |= (lengths[row] - low) | (high - lengths[row]);
    }
    return outside < 0;
  }

  /** A NULL has length 0, and counts towards the least as the largest int. */
  private void widen(int length, boolean isNull) {
    int candidate = length | -(isNull ? 1 : 0) >>> 1;
    if (candidate < least || length > greatest) {
      least = Math.min(least, candidate);
      greatest = Math.max(greatest, length);
    }
  }

  @Override
  public @Nullable BigDecimal total() {
    return null;
  }

  @Override
  public @Nullable Bounds bounds() {
    return Bounds.of(least, greatest);
  }
}
