package io.zferry.format.orc;

import io.zferry.batch.Words;
import io.zferry.text.ByteSink;
import java.util.Arrays;

/**
 * ORC's integer run-length encoding, version 2. Only direct and delta runs are written, at widths
 * that keep to byte boundaries, which leaves the rest to the compressor.
 */
enum IntegerRuns {
  SIGNED,
  UNSIGNED;

  private static final int LONGEST = 512;
  private static final int SHORTEST_DELTA = 3;
  private static final int DIRECT = 0x40;
  private static final int DELTA = 0xC0;

  static long zigzag(long value) {
    return value << 1 ^ value >> 63;
  }

  void write(long[] values, int count, ByteSink out) {
    for (int from = 0; from < count; from += LONGEST) {
      int to = Math.min(count, from + LONGEST);
      if (to - from >= SHORTEST_DELTA && neverFalls(values, from, to)) {
        writeDelta(values, from, to, out);
      } else {
        writeDirect(values, from, to, out);
      }
    }
  }

  void repeat(long value, int count, ByteSink out) {
    int left = count;
    for (; left >= SHORTEST_DELTA; left -= Math.min(left, LONGEST)) {
      writeDeltaHeader(0, Math.min(left, LONGEST), value, 0, out);
    }
    write(new long[] {value, value}, left, out);
  }

  /** Also rules out steps that overflow. */
  private static boolean neverFalls(long[] values, int from, int to) {
    for (int i = from + 1; i < to; i++) {
      if (values[i] < values[i - 1] || values[i] - values[i - 1] < 0) {
        return false;
      }
    }
    return true;
  }

  private void writeDirect(long[] values, int from, int to, ByteSink out) {
    int shift = this == SIGNED ? 1 : 0;
    long signs = -shift;
    long bits = 0;
    for (int i = from; i < to; i++) {
      bits |= values[i] << shift ^ values[i] >> 63 & signs;
    }
    int width = width(bits);
    writeHeader(DIRECT, width, to - from, out);
    pack(values, from, to, shift, width, out);
  }

  private void writeDelta(long[] values, int from, int to, ByteSink out) {
    long firstStep = values[from + 1] - values[from];
    long uneven = 0;
    for (int i = from + 2; i < to; i++) {
      uneven |= values[i] - values[i - 1] ^ firstStep;
    }
    if (uneven == 0) {
      writeDeltaHeader(0, to - from, values[from], firstStep, out);
      return;
    }
    long[] steps = new long[to - from - 2];
    Arrays.setAll(steps, i -> values[from + i + 2] - values[from + i + 1]);
    // The code of one bit stands for even steps here.
    int width = Math.max(2, width(uneven | firstStep));
    writeDeltaHeader(width, to - from, values[from], firstStep, out);
    pack(steps, 0, steps.length, 0, width, out);
  }

  private void writeDeltaHeader(int width, int count, long first, long step, ByteSink out) {
    writeHeader(DELTA, width, count, out);
    out.writeVarint(this == SIGNED ? zigzag(first) : first);
    out.writeVarint(zigzag(step));
  }

  private static void writeHeader(int kind, int width, int count, ByteSink out) {
    int code = width <= 24 ? Math.max(0, width - 1) : 23 + width / 8;
    out.writeByte(kind | code << 1 | count - 1 >>> 8);
    out.writeByte(count - 1);
  }

  private static int width(long bits) {
    int needed = Long.SIZE - Long.numberOfLeadingZeros(bits | 1);
    return needed <= 2 ? needed : needed <= 4 ? 4 : needed + 7 & ~7;
  }

  /** Packs values highest bit first, zigzagged where {@code shift} is 1. */
  private static void pack(long[] values, int from, int to, int shift, int width, ByteSink out) {
    int length = ((to - from) * width + 7) / 8;
    byte[] bytes = out.reserve(length);
    long signs = -shift;
    int at = out.size();
    out.resize(at + length);
    if (width >= Byte.SIZE) {
      int step = width / Byte.SIZE;
      for (int i = from; i < to; i++, at += step) {
        long value = values[i] << shift ^ values[i] >> 63 & signs;
        Words.putLittle(bytes, at, Long.reverseBytes(value << -width));
      }
      return;
    }
    int perWord = Long.SIZE / width;
    for (int i = from; i < to; at += Long.BYTES) {
      int count = Math.min(perWord, to - i);
      long word = 0;
      for (int end = i + count; i < end; i++) {
        word = word << width | values[i] << shift ^ values[i] >> 63 & signs;
      }
      Words.putLittle(bytes, at, Long.reverseBytes(word << -count * width));
    }
  }
}
