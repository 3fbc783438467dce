package io.zferry.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Collects a text or bytes column whose size is not known beforehand. */
public final class BytesBuilder {
  private final BytesColumn column = new BytesColumn();
  private final BitSet nulls = new BitSet();
  private int[] ends = new int[16];
  private int size;
  private @Nullable CharsetEncoder encoder;

  public void add(@Nullable String text) {
    add(text == null ? null : text.getBytes(UTF_8));
  }

  public void add(byte @Nullable [] value) {
    if (value == null) {
      nulls.set(size);
      end(ends[size]);
    } else {
      add(value, 0, value.length);
    }
  }

  public void add(byte[] from, int start, int length) {
    int used = ends[size];
    System.arraycopy(from, start, column.reserve(used + length), used, length);
    end(used + length);
  }

  /** Adds text, unless it holds half of a surrogate pair. */
  boolean add(char[] text, int start, int length) {
    int used = ends[size];
    byte[] data = column.reserve(used + 3 * length);
    int seen = 0;
    for (int i = 0; i < length; i++) {
      seen |= text[start + i];
      data[used + i] = (byte) text[start + i];
    }
    if (seen < 0x80) {
      end(used + length);
      return true;
    }
    ByteBuffer utf8 = ByteBuffer.wrap(data).position(used);
    if (encoder == null) {
      encoder = UTF_8.newEncoder();
    }
    if (encoder.reset().encode(CharBuffer.wrap(text, start, length), utf8, true).isError()) {
      return false;
    }
    end(utf8.position());
    return true;
  }

  void addEmpty(int count) {
    if (size + count >= ends.length) {
      ends = Arrays.copyOf(ends, 2 * (size + count));
    }
    Arrays.fill(ends, size + 1, size + 1 + count, ends[size]);
    size += count;
  }

  private void end(int used) {
    if (size + 1 == ends.length) {
      ends = Arrays.copyOf(ends, 2 * ends.length);
    }
    ends[++size] = used;
  }

  /** The values so far. The builder starts again, and reuses the column. */
  public BytesColumn build() {
    column.reset(size);
    int[] lengths = column.lengths();
    System.arraycopy(ends, 0, column.starts(), 0, size);
    for (int row = 0; row < size; row++) {
      lengths[row] = ends[row + 1] - ends[row];
    }
    nulls.stream().forEach(column::setNull);
    nulls.clear();
    size = 0;
    return column;
  }
}
