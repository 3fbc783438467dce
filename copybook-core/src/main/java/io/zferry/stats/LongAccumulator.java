package io.zferry.stats;

import io.zferry.batch.Column;
import io.zferry.batch.LongColumn;
import io.zferry.batch.LongSummary;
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
  private LongSummary seen = LongSummary.EMPTY;

  LongAccumulator(ColumnType type) {
    this.type = type;
  }

  @Override
  public void add(Column column) {
    LongColumn numbers = (LongColumn) column;
    int count = column.size();
    LongSummary batch = numbers.summary();
    seen = seen.and(batch);
    if (!type.isExactNumber()) {
      return;
    }
    long safe = Long.MAX_VALUE / count;
    long upper =
        batch.least() >= -safe && batch.greatest() <= safe
            ? 0
            : upperHalves(numbers.values(), count);
    sum.add(batch.wrappedSum() - (upper << 32), 0);
    sum.add(upper, 32);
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
    return Bounds.of(seen.least(), seen.greatest());
  }
}
