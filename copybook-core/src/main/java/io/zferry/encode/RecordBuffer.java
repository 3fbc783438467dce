package io.zferry.encode;

import io.zferry.convert.ConversionErrors;
import io.zferry.error.Reason;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The records of one batch while they are being written. */
final class RecordBuffer implements ConversionErrors {
  record Fault(String field, String picture, Reason reason) {}

  final int[] starts;

  /** Where each record ends by its own counts and overlays, if that is {@link #measured}. */
  final int[] ends;

  final boolean measured;
  byte[] data = new byte[0];

  /** How often a field has been written over to settle two overlays. */
  int repairs;

  private final @Nullable Fault[] faults;
  private final Deque<Runnable> completions = new ArrayDeque<>();
  private final Deque<Runnable> checks = new ArrayDeque<>();
  private final BitSet unused = new BitSet();
  private int faultCount;

  RecordBuffer(int count, boolean measured) {
    this.measured = measured;
    starts = new int[count];
    ends = new int[count];
    faults = new Fault[count];
  }

  /** A row's first fault is the one that is told. */
  @Override
  public void refuse(int row, String field, String picture, Reason reason) {
    if (faults[row] == null) {
      faults[row] = new Fault(field, picture, reason);
      faultCount++;
    }
  }

  boolean hasFaults() {
    return faultCount > 0;
  }

  int faultCount() {
    return faultCount;
  }

  @Nullable Fault faultAt(int row) {
    return faults[row];
  }

  /** Puts off writing that depends on other fields, which may lie further on. */
  void completeLater(Runnable completion) {
    completions.add(completion);
  }

  /** Puts off a check until nothing is left to write. */
  void checkLater(Runnable check) {
    checks.add(check);
  }

  void finish() {
    while (!completions.isEmpty() || !checks.isEmpty()) {
      (completions.isEmpty() ? checks : completions).remove().run();
    }
  }

  /** Notes bytes that are no part of their record. */
  void cutOut(int from, int to) {
    unused.set(from, to);
  }

  /** Closes those gaps, and puts spaces after each record in their place. */
  void closeGaps(int end, byte space) {
    for (int row = 0; !unused.isEmpty() && row < starts.length; row++) {
      int limit = row + 1 < starts.length ? starts[row + 1] : end;
      int to = starts[row];
      for (int from = unused.nextClearBit(to); from < limit; ) {
        int gap = unused.nextSetBit(from);
        int until = gap < 0 ? limit : Math.min(gap, limit);
        System.arraycopy(data, from, data, to, until - from);
        to += until - from;
        from = unused.nextClearBit(until);
      }
      Arrays.fill(data, to, limit, space);
      ends[row] -= limit - to;
    }
  }
}
