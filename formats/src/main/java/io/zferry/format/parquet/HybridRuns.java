package io.zferry.format.parquet;

import io.zferry.batch.Words;
import io.zferry.text.ByteSink;

/**
 * Parquet's mix of repeated and bit-packed runs. No run is padded, so what two calls write can
 * stand side by side in one page.
 */
final class HybridRuns {
  /** 63 groups of eight, the most that a header of one byte can count. */
  private static final int LONGEST_PACKED = 504;

  private HybridRuns() {}

  static int width(int highest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(highest | 1);
  }

  static void write(int[] values, int count, int width, ByteSink out) {
    int from = 0;
    while (from < count) {
      int end = from + 1;
      while (end < count && values[end] == values[from]) {
        end++;
      }
      if (end - from >= 16 || count - from < 8) {
        out.writeVarint((long) (end - from) << 1);
        Words.putLittleInt(out.reserve(Integer.BYTES), out.size(), values[from]);
        out.resize(out.size() + (width + 7) / 8);
      } else {
        end = from + (Math.min(LONGEST_PACKED, count - from) & ~7);
        pack(values, from, end, width, out);
      }
      from = end;
    }
  }

  private static void pack(int[] values, int from, int to, int width, ByteSink out) {
    int groups = (to - from) / 8;
    out.writeByte(groups << 1 | 1);
    byte[] bytes = out.reserve(groups * width);
    int at = out.size();
    long word = 0;
    int bits = 0;
    for (int i = from; i < to; i += 2) {
      word |= (values[i] | (long) values[i + 1] << width) << bits;
      bits += 2 * width;
      Words.putLittle(bytes, at, word);
      at += bits >>> 3;
      word >>>= bits & ~7;
      bits &= 7;
    }
    out.resize(at);
  }
}
