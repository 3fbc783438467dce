package io.zferry.stats;

import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Sums doubles exactly, so that the order of the rows makes no difference. NaN is in no range. */
final class DoubleAccumulator implements ColumnAccumulator {
  /** The smallest double is 2 to the power of minus this. */
  private static final int FRACTION_BITS = 1074;

  private final ExactSum sum = new ExactSum(2048);
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;

  @Override
  public void add(Column column) {
    double[] values = ((DoubleColumn) column).values();
    boolean[] nulls = column.nulls();
    long low = least;
    long high = greatest;
    for (int row = 0, count = column.size(); row < count; row++) {
      long bits = Double.doubleToRawLongBits(values[row]);
      int biased = (int) (bits >>> 52) & 0x7FF;
      long mantissa = (bits & (1L << 52) - 1) | (biased == 0 ? 0 : 1L << 52);
      long sign = bits >> 63;
      sum.add((mantissa ^ sign) - sign, Math.max(0, biased - 1));
      boolean absent = nulls[row] || Double.isNaN(values[row]);
      low = Math.min(low, absent ? low : Bounds.key(bits));
      high = Math.max(high, absent ? high : Bounds.key(bits));
    }
    least = low;
    greatest = high;
  }

  @Override
  public BigDecimal total() {
    BigInteger units = sum.total();
    if (units.signum() == 0) {
      return BigDecimal.ZERO;
    }
    int zeros = Math.min(units.getLowestSetBit(), FRACTION_BITS);
    int scale = FRACTION_BITS - zeros;
    return new BigDecimal(
        units.shiftRight(zeros).multiply(BigInteger.valueOf(5).pow(scale)), scale);
  }

  @Override
  public @Nullable Bounds bounds() {
    return Bounds.of(least, greatest);
  }
}
