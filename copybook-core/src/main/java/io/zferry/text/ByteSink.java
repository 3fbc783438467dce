package io.zferry.text;

import io.zferry.batch.DoubleColumn;
import io.zferry.batch.Words;
import java.util.Arrays;

/** A growing array of encoded bytes. Bulk loops reserve room, fill it, and set the new size. */
public final class ByteSink {
  /** Room past what was reserved, so that the last value too can be written by the word. */
  private static final int SLACK = 32;

  private byte[] bytes = new byte[0];
  private int size;

  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void resize(int newSize) {
    size = newSize;
  }

  /** Returns the array, with room for {@code more} bytes past the size. */
  public byte[] reserve(int more) {
    int needed = size + more + SLACK;
    if (needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(needed, bytes.length + bytes.length / 2));
    }
    return bytes;
  }

  public void writeByte(int value) {
    reserve(1)[size++] = (byte) value;
  }

  public void writeInt(int value) {
    Words.putLittleInt(reserve(Integer.BYTES), size, value);
    size += Integer.BYTES;
  }

  public void write(byte[] from, int start, int length) {
    System.arraycopy(from, start, reserve(length), size, length);
    size += length;
  }

  /** Writes an unsigned number seven bits a byte, low bits first. */
  public void writeVarint(long value) {
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      writeByte((int) rest | 0x80);
    }
    writeByte((int) rest);
  }

  /** Writes the values that are not NULL as IEEE 754, which is how both formats keep them. */
  public void writeDoubles(DoubleColumn column) {
    byte[] to = reserve(column.size() * Double.BYTES);
    for (int row = 0; row < column.size(); row++) {
      Words.putLittle(to, size, Double.doubleToRawLongBits(column.values()[row]));
      size += column.isNull(row) ? 0 : Double.BYTES;
    }
  }
}
