package io.zferry.codec;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.Words;
import java.util.Arrays;
import java.util.BitSet;

/** Db2 VARCHAR. The count says where the text ends, so its trailing spaces are data. */
final class VaryingCodec implements Codec {
  private final Transcoder transcoder;
  private final int room;
  private final BytesColumn column = new BytesColumn();

  VaryingCodec(Transcoder transcoder, int length) {
    this.transcoder = transcoder;
    room = length - Short.BYTES;
  }

  @Override
  public Column decode(byte[] data, int[] starts, int offset, int count, BitSet bad) {
    column.reset(count);
    byte[] out = column.reserve(count * room * Transcoder.GROWTH);
    int used = 0;
    for (int row = 0; row < count; row++) {
      int at = starts[row] + offset;
      int bytes = statedBytes(data, at);
      int end =
          bytes > room
              ? -1
              : bytes == 0 ? used : transcoder.toUtf8(data, at + Short.BYTES, bytes, out, used);
      if (end < 0) {
        column.setNull(row);
        bad.set(row, !isEmpty(data, at));
        continue;
      }
      column.starts()[row] = used;
      column.lengths()[row] = end - used;
      used = end;
    }
    return column;
  }

  private int statedBytes(byte[] data, int at) {
    return (int) Words.big(data, at, Short.BYTES) * transcoder.width();
  }

  /** A group that was filled with spaces or HIGH-VALUES, count and all. */
  private boolean isEmpty(byte[] data, int at) {
    int length = room + Short.BYTES;
    return Words.isUnset(data, at, length) || transcoder.trim(data, at, length) == 0;
  }

  @Override
  public String explain(byte[] data, int at) {
    int bytes = statedBytes(data, at);
    return bytes > room
        ? "has a length prefix that does not fit its " + room + " bytes of data"
        : "is not text in the code page " + transcoder.page.name();
  }

  @Override
  public void encode(
      Column values, byte[] data, int[] starts, int offset, EncodeError.Handler errors) {
    BytesColumn texts = (BytesColumn) values;
    for (int row = 0; row < texts.size(); row++) {
      if (starts[row] < 0) {
        continue;
      }
      int at = starts[row] + offset;
      if (texts.isNull(row)) {
        Arrays.fill(data, at, at + Short.BYTES + room, (byte) 0xFF);
        continue;
      }
      int written =
          transcoder.fromUtf8Padded(
              texts.data(),
              texts.starts()[row],
              texts.lengths()[row],
              data,
              at + Short.BYTES,
              room);
      if (written < 0) {
        errors.handle(row, Transcoder.errorOf(written));
      } else {
        Words.putBig(data, at, Short.BYTES, written / transcoder.width());
      }
    }
  }
}
