package io.zferry.format.orc;

import io.zferry.text.ByteSink;
import java.util.Arrays;

/** A growing row of bits. Unlike a BitSet, it takes flags with no branch on their values. */
final class Bits {
  private static final int LONGEST_LITERAL = 128;

  /** The first bit is the highest of the first byte. */
  private byte[] bytes = new byte[0];

  private int size;

  /** Adds clear bits, up to this many bits in all. */
  void fillTo(int bits) {
    if (bits / Byte.SIZE >= bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (bits / Byte.SIZE + 1));
    }
    size = bits;
  }

  void add(boolean flag) {
    fillTo(size + 1);
    set(size - 1, flag);
  }

  void add(boolean[] flags, int count) {
    int start = size;
    fillTo(start + count);
    int done = 0;
    for (; done < count && (start + done) % Byte.SIZE != 0; done++) {
      set(start + done, flags[done]);
    }
    for (; done + Byte.SIZE <= count; done += Byte.SIZE) {
      int eight = 0;
      for (int i = 0; i < Byte.SIZE; i++) {
        eight = eight << 1 | (flags[done + i] ? 1 : 0);
      }
      bytes[start + done >>> 3] = (byte) eight;
    }
    for (; done < count; done++) {
      set(start + done, flags[done]);
    }
  }

  private void set(int bit, boolean flag) {
    bytes[bit >>> 3] |= (byte) ((flag ? 0x80 : 0) >>> (bit & 7));
  }

  /** Writes the opposite of each bit, as literal runs of bytes, and starts afresh. */
  void moveInverseTo(ByteSink out) {
    int length = (size + 7) / Byte.SIZE;
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) (~bytes[i] & (i < size / Byte.SIZE ? 0xFF : 0xFF00 >>> size % Byte.SIZE));
    }
    for (int start = 0; start < length; start += LONGEST_LITERAL) {
      int run = Math.min(LONGEST_LITERAL, length - start);
      out.writeByte(-run);
      out.write(bytes, start, run);
    }
    Arrays.fill(bytes, 0, length, (byte) 0);
    size = 0;
  }
}
