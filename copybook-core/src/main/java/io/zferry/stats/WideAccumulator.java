package io.zferry.stats;

import io.zferry.batch.Column;
import io.zferry.batch.WideColumn;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The pass that sums only notes whether a bound moves. After the first batches, one seldom does.
 */
final class WideAccumulator implements ColumnAccumulator {
  private final int scale;
  private final ExactSum sum = new ExactSum(128);
  private boolean bounded;
  private long leastHigh;
  private long leastLow;
  private long greatestHigh;
  private long greatestLow;

  WideAccumulator(int scale) {
    this.scale = scale;
  }

  @Override
  public void add(Column column) {
    WideColumn wide = (WideColumn) column;
    long[] highs = wide.high();
    long[] lows = wide.low();
    long lowWrapped = 0;
    long lowUpper = 0;
    long highWrapped = 0;
    long highUpper = 0;
    long outside = 0;
    for (int row = 0, count = wide.size(); row < count; row++) {
      long high = highs[row];
      long low = lows[row];
      lowWrapped += low;
      lowUpper += low >>> 32;
      highWrapped += high;
      highUpper += high >> 32;
      // Where one difference overflows, the other is negative.
      outside |= high - leastHigh - borrow(low, leastLow);
      outside |= greatestHigh - high - borrow(greatestLow, low);
    }
    sum.add(lowWrapped - (lowUpper << 32), 0);
    sum.add(lowUpper, 32);
    sum.add(highWrapped - (highUpper << 32), 64);
    sum.add(highUpper, 96);
    if (outside < 0 || !bounded) {
      widen(wide);
    }
  }

  /** 1 where one unsigned number is below the other, else 0. */
  private static long borrow(long one, long other) {
    return ((~one & other) | ((~one | other) & (one - other))) >>> 63;
  }

  private void widen(WideColumn wide) {
    for (int row = 0; row < wide.size(); row++) {
      if (wide.isNull(row)) {
        continue;
      }
      long high = wide.high()[row];
      long low = wide.low()[row];
      if (!bounded || high < leastHigh + borrow(low, leastLow)) {
        leastHigh = high;
        leastLow = low;
      }
      if (!bounded || greatestHigh < high + borrow(greatestLow, low)) {
        greatestHigh = high;
        greatestLow = low;
      }
      bounded = true;
    }
  }

  @Override
  public BigDecimal total() {
    return new BigDecimal(sum.total(), scale);
  }

  @Override
  public @Nullable Bounds bounds() {
    return bounded
        ? new Bounds(
            WideColumn.join(leastHigh, leastLow), WideColumn.join(greatestHigh, greatestLow))
        : null;
  }
}
