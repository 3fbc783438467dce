package io.zferry.codec;

import io.zferry.batch.LongColumn;
import io.zferry.batch.Words;
import io.zferry.error.Message;
import io.zferry.layout.BlankBinary;
import io.zferry.layout.Endianness;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOption;
import io.zferry.schema.ColumnType;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** COMP, COMP-4 and COMP-5. The whole width counts, whatever the picture says. */
final class BinaryCodec extends NumberCodec {
  private final boolean signed;
  private final boolean little;
  private final BlankBinary blank;

  /** The value of a field of spaces. Where that is no special case, one that is rare. */
  private final long spaces;

  BinaryCodec(Storage.Binary binary, int length, ColumnType type) {
    super(length, binary.scale(), type);
    signed = binary.signed();
    little = binary.order() == Endianness.LITTLE;
    blank = binary.blank();
    spaces =
        blank == BlankBinary.VALUE
            ? Long.MIN_VALUE
            : 0x0101010101010101L * binary.page().space()[0] & Words.lowBytes(length);
  }

  @Override
  void decodeLongs(byte[] data, int[] starts, int offset, LongColumn column, BitSet bad) {
    long[] values = column.values();
    int count = column.size();
    long lowest = signed ? -most : 0;
    for (int row = 0; row < count; row++) {
      int at = starts[row] + offset;
      long value = bits(data, at);
      if (value < lowest || value > most || value == spaces) {
        decodeRow(data, at, row, bad);
      } else {
        values[row] = value;
      }
    }
  }

  @Override
  NumberStatus parse(byte[] data, int at, Int128 into) {
    long value = bits(data, at);
    if (value == spaces && blank != BlankBinary.VALUE) {
      return blank == BlankBinary.NULL ? NumberStatus.EMPTY : NumberStatus.BLANK_BINARY;
    }
    into.set(signed ? value >> 63 : 0, value);
    return NumberStatus.VALUE;
  }

  private long bits(byte[] data, int at) {
    long word =
        little ? Long.reverseBytes(Words.big(data, at)) << 64 - 8 * length : Words.big(data, at);
    return signed ? word >> 64 - 8 * length : word >>> 64 - 8 * length;
  }

  private void put(byte[] data, int at, long value) {
    Words.putBig(data, at, length, little ? Long.reverseBytes(value) >>> 64 - 8 * length : value);
  }

  @Override
  public Message advise(byte[] data, int at) {
    return read(data, at) == NumberStatus.BLANK_BINARY
        ? Message.of(
            " Set %s, or %s to read it as a number.",
            ReadOption.BLANK_BINARY.with("null"), ReadOption.BLANK_BINARY.with("value"))
        : Message.EMPTY;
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
      if (nulls[row] || value < lowest || value > highest || value == spaces) {
        encodeRow(column, row, data, starts[row] + offset, errors);
      } else {
        put(data, starts[row] + offset, value);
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
    if (blank == BlankBinary.NULL && !minus && size.low() == spaces) {
      return EncodeError.READS_AS_BLANK;
    }
    put(data, at, minus ? -size.low() : size.low());
    return null;
  }

  @Override
  boolean formatNull(byte[] data, int at) {
    if (blank == BlankBinary.NULL) {
      put(data, at, spaces);
    }
    return blank == BlankBinary.NULL;
  }
}
