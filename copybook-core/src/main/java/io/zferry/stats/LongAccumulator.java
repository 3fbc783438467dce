package io.zferry.stats;

import io.zferry.batch.Column;
import io.zferry.batch.LongColumn;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * One pass finds the bounds and a sum that may wrap. The bounds nearly always prove that it did
 * not, which is cheaper than a sum that cannot.
 */
final class LongAccumulator implements ColumnAccumulator {
  private final ColumnType type;
  private final ExactSum sum = new ExactSum(64);
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;

  LongAccumulator(ColumnType type) {
    this.type = type;
  }

  @Override
  public void add(Column column) {
    long[] values = ((LongColumn) column).values();
    int count = column.size();
    boolean zerosAreHarmless = column.nullCount() == 0 || (least <= 0 && greatest >= 0);
    long wrapped = zerosAreHarmless ? scan(values, count) : scan(values, column.nulls(), count);
    if (!type.isExactNumber()) {
      return;
    }
    long safe = Long.MAX_VALUE / count;
    long upper = least >= -safe && greatest <= safe ? 0 : upperHalves(values, count);
    sum.add(wrapped - (upper << 32), 0);
    sum.add(upper, 32);
  }

  private long scan(long[] values, int count) {
    long wrapped = 0;
    long low = least;
    long high = greatest;
    for (int row = 0; row < count; row++) {
      long value = values[row];
      wrapped += value;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    least = low;
    greatest = high;
    return wrapped;
  }

  /** Each NULL counts towards the bounds as a copy of the first value. */
  private long scan(long[] values, boolean[] nulls, int count) {
    int first = 0;
    while (nulls[first]) {
      first++;
    }
    long standIn = values[first];
    long wrapped = 0;
    long low = least;
    long high = greatest;
    for (int row = first; row < count; row++) {
      wrapped += values[row];
      long value = values[row] | (standIn & -(nulls[row] ? 1 : 0));
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    least = low;
    greatest = high;
    return wrapped;
  }

  private static long upperHalves(long[] values, int count) {
    long upper = 0;
    for (int row = 0; row < count; row++) {
      upper += values[row] >> 32;
    }
    return upper;
  }

  @Override
  public @Nullable BigDecimal total() {
    return type.isExactNumber() ? new BigDecimal(sum.total(), type.scale()) : null;
  }

  @Override
  public @Nullable Bounds bounds() {
    return Bounds.of(least, greatest);
  }
}
