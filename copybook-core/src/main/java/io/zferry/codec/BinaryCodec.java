package io.zferry.codec;

import io.zferry.batch.LongColumn;
import io.zferry.batch.Words;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnType;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** COMP, COMP-4 and COMP-5. The whole width counts, whatever the picture says. */
final class BinaryCodec extends NumberCodec {
  private final boolean signed;

  BinaryCodec(Storage.Binary binary, int length, ColumnType type) {
    super(length, binary.scale(), type);
    signed = binary.signed();
  }

  @Override
  void decodeLongs(byte[] data, int[] starts, int offset, LongColumn column, BitSet bad) {
    long[] values = column.values();
    int count = column.size();
    long lowest = signed ? -most : 0;
    for (int row = 0; row < count; row++) {
      int at = starts[row] + offset;
      long value = bits(data, at);
      if (value < lowest || value > most) {
        decodeRow(data, at, row, bad);
      } else {
        values[row] = value;
      }
    }
  }

  @Override
  NumberStatus parse(byte[] data, int at, Int128 into) {
    long value = bits(data, at);
    into.set(signed ? value >> 63 : 0, value);
    return NumberStatus.VALUE;
  }

  private long bits(byte[] data, int at) {
    return signed ? Words.big(data, at) >> (64 - 8 * length) : Words.big(data, at, length);
  }

  @Override
  void encodeLongs(
      LongColumn column, byte[] data, int[] starts, int offset, EncodeError.Handler errors) {
    long[] values = column.values();
    boolean[] nulls = column.nulls();
    int count = column.size();
    long highest =
        signed || length == Long.BYTES ? Long.MAX_VALUE >> 64 - 8 * length : Words.lowBytes(length);
    long lowest = signed ? ~highest : 0;
    for (int row = 0; row < count; row++) {
      if (starts[row] < 0) {
        continue;
      }
      long value = values[row];
      if (nulls[row] || value < lowest || value > highest) {
        encodeRow(column, row, data, starts[row] + offset, errors);
      } else {
        Words.putBig(data, starts[row] + offset, length, value);
      }
    }
  }

  @Override
  @Nullable EncodeError format(Int128 size, boolean minus, byte[] data, int at) {
    if (minus && !signed) {
      return EncodeError.MINUS_IN_UNSIGNED;
    }
    long highest =
        signed ? (Words.lowBytes(length) >>> 1) + (minus ? 1 : 0) : Words.lowBytes(length);
    if (size.high() != 0 || Long.compareUnsigned(size.low(), highest) > 0) {
      return EncodeError.TOO_LARGE;
    }
    Words.putBig(data, at, length, minus ? -size.low() : size.low());
    return null;
  }

  @Override
  boolean formatNull(byte[] data, int at) {
    return false;
  }
}
