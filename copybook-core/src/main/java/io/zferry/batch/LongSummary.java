package io.zferry.batch;

/**
 * What one pass over whole numbers finds. With no numbers, the least is above the greatest.
 *
 * @param wrappedSum their sum, modulo 2^64
 */
public record LongSummary(long least, long greatest, long wrappedSum) {
  public static final LongSummary EMPTY = new LongSummary(Long.MAX_VALUE, Long.MIN_VALUE, 0);

  static LongSummary of(long[] values, int count) {
    long sum = 0;
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int row = 0; row < count; row++) {
      long value = values[row];
      sum += value;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    return new LongSummary(low, high, sum);
  }

  /** Each NULL holds zero, and counts towards the bounds as a copy of the first value. */
  static LongSummary of(long[] values, boolean[] nulls, int count) {
    int first = 0;
    while (first < count && nulls[first]) {
      first++;
    }
    long standIn = first < count ? values[first] : 0;
    long sum = 0;
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int row = first; row < count; row++) {
      sum += values[row];
      long value = values[row] | (standIn & -(nulls[row] ? 1 : 0));
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    return new LongSummary(low, high, sum);
  }

  public boolean isEmpty() {
    return least > greatest;
  }

  public LongSummary and(LongSummary other) {
    return new LongSummary(
        Math.min(least, other.least),
        Math.max(greatest, other.greatest),
        wrappedSum + other.wrappedSum);
  }
}
