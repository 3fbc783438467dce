package io.zferry.codec;

import io.zferry.batch.LongColumn;
import io.zferry.batch.Words;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnType;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** COMP-3: two digits a byte, and the sign in the last nibble. */
final class PackedCodec extends NumberCodec {
  private static final int WORD_DIGITS = 15;
  private static final long WORD_FACTOR = 1_000_000_000_000_000L;

  private final int digits;
  private final int allowedSigns;
  private final byte space;

  PackedCodec(Storage.Packed packed, int length, ColumnType type) {
    super(length, packed.scale(), type);
    // With an even count of digits, the first nibble is padding.
    digits = 2 * length - 1 - (packed.digits() % 2 == 0 ? 1 : 0);
    allowedSigns = packed.signed() ? SIGNS : SIGNS & ~MINUS_SIGNS;
    byte[] spaceBytes = packed.page().space();
    space = spaceBytes[spaceBytes.length - 1];
  }

  @Override
  void decodeLongs(byte[] data, int[] starts, int offset, LongColumn column, BitSet bad) {
    if (length > Long.BYTES) {
      super.decodeLongs(data, starts, offset, column, bad);
      return;
    }
    long[] values = column.values();
    int count = column.size();
    int shift = 64 - 8 * length;
    long padding = -1L << 4 * digits;
    int wrongSigns = ~allowedSigns;
    for (int row = 0; row < count; row++) {
      int at = starts[row] + offset;
      long word = Words.big(data, at) >>> shift;
      int sign = (int) word & 0xF;
      long nibbles = word >>> 4;
      if ((nibbles & padding | wrongSigns >>> sign & 1) != 0 || Digits.hasHexDigit(nibbles)) {
        decodeRow(data, at, row, bad);
      } else {
        long minus = MINUS_SIGNS >>> sign & 1L;
        values[row] = (Digits.nibblesToValue(nibbles) ^ -minus) + minus;
      }
    }
  }

  @Override
  NumberStatus parse(byte[] data, int at, Int128 into) {
    int upperBytes = Math.max(0, length - Long.BYTES);
    long upper = upperBytes == 0 ? 0 : Words.big(data, at, upperBytes);
    long word = Words.big(data, at + upperBytes, length - upperBytes);
    int sign = (int) word & 0xF;
    long lower = word >>> 4;
    if ((SIGNS >>> sign & 1) == 0 || Digits.hasHexDigit(lower) || Digits.hasHexDigit(upper)) {
      boolean empty = Words.isUnset(data, at, length) || Words.isAll(data, at, length, space);
      return empty ? NumberStatus.EMPTY : NumberStatus.NOT_PACKED;
    }
    if (digits % 2 == 0 && (data[at] & 0xF0) != 0) {
      return NumberStatus.PAD_NOT_ZERO;
    }
    if ((allowedSigns >>> sign & 1) == 0) {
      return NumberStatus.MINUS_IN_UNSIGNED;
    }
    if (digits > WORD_DIGITS) {
      into.set(0, Digits.nibblesToValue(upper));
    }
    into.append(WORD_FACTOR, Digits.nibblesToValue(lower));
    into.negateIf(MINUS_SIGNS >>> sign & 1);
    return NumberStatus.VALUE;
  }

  @Override
  void encodeLongs(
      LongColumn column, byte[] data, int[] starts, int offset, EncodeError.Handler errors) {
    if (length > Long.BYTES) {
      super.encodeLongs(column, data, starts, offset, errors);
      return;
    }
    long[] values = column.values();
    boolean[] nulls = column.nulls();
    int count = column.size();
    long highest = Digits.nines(digits);
    long lowest = isSigned() ? -highest : 0;
    int plus = plusSign();
    for (int row = 0; row < count; row++) {
      if (starts[row] < 0) {
        continue;
      }
      long value = values[row];
      if (nulls[row] || value < lowest || value > highest) {
        encodeRow(column, row, data, starts[row] + offset, errors);
        continue;
      }
      long size = Math.abs(value);
      long upper = size / 100_000_000;
      long nibbles = Digits.valueToNibbles(size - upper * 100_000_000);
      if (digits > Long.BYTES) {
        nibbles |= Digits.valueToNibbles(upper) << 32;
      }
      Words.putBig(data, starts[row] + offset, length, nibbles << 4 | plus + (value >>> 63));
    }
  }

  private boolean isSigned() {
    return allowedSigns == SIGNS;
  }

  /** IBM's preferred signs: C and D where the picture has an S, else F. */
  private int plusSign() {
    return isSigned() ? 0xC : 0xF;
  }

  @Override
  @Nullable EncodeError format(Int128 size, boolean minus, byte[] data, int at) {
    if (minus && !isSigned()) {
      return EncodeError.MINUS_IN_UNSIGNED;
    }
    long nibbles = Digits.valueToNibbles(size.divide(10_000_000)) << 4 | (minus ? 0xD : plusSign());
    int rest = length;
    for (; rest > Integer.BYTES; rest -= Integer.BYTES) {
      Words.putBig(data, at + rest - Integer.BYTES, Integer.BYTES, nibbles);
      nibbles = Digits.valueToNibbles(size.divide(100_000_000));
    }
    Words.putBig(data, at, rest, nibbles);
    int usedBits = 8 * rest - (digits % 2 == 0 ? 4 : 0);
    return size.isZero() && nibbles >>> usedBits == 0 ? null : EncodeError.TOO_LARGE;
  }

  @Override
  boolean formatNull(byte[] data, int at) {
    Arrays.fill(data, at, at + length, (byte) 0);
    return true;
  }
}
