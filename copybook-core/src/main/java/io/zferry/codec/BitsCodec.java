package io.zferry.codec;

import io.zferry.batch.LongColumn;
import io.zferry.batch.Words;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnType;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Bits that share their bytes with other fields. Writing them leaves the other bits alone. */
final class BitsCodec extends NumberCodec {
  private final int shift;
  private final long mask;

  BitsCodec(Storage.Bits bits, int length, ColumnType type) {
    super(length, 0, type);
    shift = Long.SIZE - bits.skipped() - bits.count();
    mask = (1L << bits.count()) - 1;
  }

  @Override
  NumberStatus parse(byte[] data, int at, Int128 into) {
    into.set(0, Words.big(data, at) >>> shift & mask);
    return NumberStatus.VALUE;
  }

  @Override
  void decodeLongs(byte[] data, int[] starts, int offset, LongColumn column, BitSet bad) {
    long[] values = column.values();
    for (int row = 0; row < column.size(); row++) {
      values[row] = Words.big(data, starts[row] + offset) >>> shift & mask;
    }
  }

  @Override
  @Nullable EncodeError format(Int128 size, boolean minus, byte[] data, int at) {
    if (minus || size.high() != 0 || (size.low() & ~mask) != 0) {
      return minus ? EncodeError.MINUS_IN_UNSIGNED : EncodeError.TOO_LARGE;
    }
    Words.putBig(
        data, at, Long.BYTES, Words.big(data, at) & ~(mask << shift) | size.low() << shift);
    return null;
  }

  @Override
  boolean formatNull(byte[] data, int at) {
    return false;
  }
}
