package io.zferry.codec;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import java.util.BitSet;

/** Bytes that are kept whole. */
final class RawCodec implements Codec {
  private final int length;
  private final BytesColumn column = new BytesColumn();

  RawCodec(int length) {
    this.length = length;
  }

  @Override
  public Column decode(byte[] data, int[] starts, int offset, int count, BitSet bad) {
    column.reset(count);
    byte[] out = column.reserve(count * length);
    for (int row = 0; row < count; row++) {
      System.arraycopy(data, starts[row] + offset, out, row * length, length);
      column.starts()[row] = row * length;
      column.lengths()[row] = length;
    }
    return column;
  }

  @Override
  public String explain(byte[] data, int at) {
    throw new IllegalStateException("any bytes are a value");
  }

  @Override
  public void encode(
      Column values, byte[] data, int[] starts, int offset, EncodeError.Handler errors) {
    BytesColumn bytes = (BytesColumn) values;
    for (int row = 0; row < bytes.size(); row++) {
      if (starts[row] < 0) {
        continue;
      }
      if (bytes.lengths()[row] == length) {
        System.arraycopy(bytes.data(), bytes.starts()[row], data, starts[row] + offset, length);
      } else {
        errors.handle(row, bytes.isNull(row) ? EncodeError.NO_NULL : EncodeError.OTHER_LENGTH);
      }
    }
  }
}
