package io.zferry.format.parquet;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.WideColumn;
import io.zferry.batch.Words;
import io.zferry.text.ByteSink;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Parquet's plain encoding. A NULL row is written too, and the next value overwrites it. */
final class PlainValues {
  private PlainValues() {}

  static void writeInts(long[] values, int count, ByteSink out) {
    byte[] bytes = out.reserve(count * Integer.BYTES);
    int at = out.size();
    for (int i = 0; i < count; i++) {
      Words.putLittleInt(bytes, at + i * Integer.BYTES, (int) values[i]);
    }
    out.resize(at + count * Integer.BYTES);
  }

  static void writeLongs(long[] values, int count, ByteSink out) {
    int length = count * Long.BYTES;
    ByteBuffer.wrap(out.reserve(length), out.size(), length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asLongBuffer()
        .put(values, 0, count);
    out.resize(out.size() + length);
  }

  /** Writes a byte for each value, since only a whole page can be packed. */
  static void writeFlags(long[] values, int count, ByteSink out) {
    for (int i = 0; i < count; i++) {
      out.writeByte((int) values[i]);
    }
  }

  /** Packs a page's flags eight to a byte, first bit lowest. */
  static void packFlags(ByteSink flags) {
    byte[] bytes = flags.bytes();
    for (int i = 0; i < flags.size(); i++) {
      bytes[i / 8] = (byte) ((i % 8 == 0 ? 0 : bytes[i / 8]) | bytes[i] << i % 8);
    }
    flags.resize((flags.size() + 7) / 8);
  }

  /** Unlike other numbers, these have their highest byte first. */
  static void writeWide(WideColumn column, ByteSink out) {
    byte[] bytes = out.reserve(column.size() * ParquetTypes.WIDE_DECIMAL_BYTES);
    int at = out.size();
    for (int row = 0; row < column.size(); row++) {
      Words.putLittle(bytes, at, Long.reverseBytes(column.high()[row]));
      Words.putLittle(bytes, at + Long.BYTES, Long.reverseBytes(column.low()[row]));
      at += column.isNull(row) ? 0 : ParquetTypes.WIDE_DECIMAL_BYTES;
    }
    out.resize(at);
  }

  static void writeBytes(BytesColumn column, ByteSink out) {
    int rows = column.size();
    int[] lengths = column.lengths();
    int total = rows * Integer.BYTES;
    for (int row = 0; row < rows; row++) {
      total += lengths[row];
    }
    byte[] to = out.reserve(total);
    byte[] from = column.data();
    int[] starts = column.starts();
    boolean[] nulls = column.nulls();
    int at = out.size();
    for (int row = 0; row < rows; row++) {
      Words.putLittleInt(to, at, lengths[row]);
      Words.copy(from, starts[row], to, at + Integer.BYTES, lengths[row]);
      at += nulls[row] ? 0 : Integer.BYTES + lengths[row];
    }
    out.resize(at);
  }
}
