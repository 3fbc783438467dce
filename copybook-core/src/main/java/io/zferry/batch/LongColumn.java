package io.zferry.batch;

import org.jspecify.annotations.Nullable;

/** Integers, the unscaled values of decimals of up to 18 digits, dates and timestamps. */
public final class LongColumn extends Column {
  private long[] values = new long[0];
  private @Nullable LongSummary summary;

  public long[] values() {
    // The caller may change them.
    summary = null;
    return values;
  }

  /** The run's stats and a file's statistics share one pass. */
  public LongSummary summary() {
    if (summary == null) {
      summary =
          nullCount() == 0
              ? LongSummary.of(values, size())
              : LongSummary.of(values, nulls(), size());
    }
    return summary;
  }

  @Override
  public void reset(int rows) {
    super.reset(rows);
    summary = null;
  }

  @Override
  public LongColumn select(RowMap rows) {
    LongColumn selected = withFlags(new LongColumn(), rows);
    rows.copy(values, selected.values);
    return selected;
  }

  @Override
  void allocate(int capacity) {
    values = new long[capacity];
  }

  @Override
  void clear(int row) {
    values()[row] = 0;
  }
}
