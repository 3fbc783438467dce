package io.zferry.encode;

import io.zferry.convert.ConversionErrors;
import io.zferry.error.Reason;
import java.util.ArrayDeque;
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
}
