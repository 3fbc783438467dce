package io.zferry.masking;

import java.util.Arrays;

/** Bytes that hold no data. */
final class Fill {
  private Fill() {}

  static boolean isAll(byte[] data, int at, int length, byte[] unit) {
    for (int done = 0; done < length; done++) {
      if (data[at + done] != unit[done % unit.length]) {
        return false;
      }
    }
    return true;
  }

  /** Whether they are all LOW-VALUES or all HIGH-VALUES. */
  static boolean isUnset(byte[] data, int at, int length) {
    return length > 0
        && (data[at] == 0 || data[at] == -1)
        && Arrays.equals(data, at, at + length - 1, data, at + 1, at + length);
  }

  /** The length of a text without the spaces and LOW-VALUES after it. */
  static int trimmed(byte[] data, int at, int length, byte[] space) {
    int last = space.length - 1;
    int kept = length - length % space.length;
    while (kept > 0
        && (data[at + kept - 1] == space[last] || data[at + kept - 1] == 0)
        && (last == 0 || data[at + kept - 2] == 0)) {
      kept -= space.length;
    }
    return kept;
  }

  static void with(byte[] data, int from, int to, byte[] unit) {
    if (unit.length == 1) {
      Arrays.fill(data, from, to, unit[0]);
      return;
    }
    for (int at = from; at < to; at++) {
      data[at] = unit[(at - from) % unit.length];
    }
  }
}
