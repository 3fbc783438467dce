package io.zferry.codec;

import io.zferry.batch.LongColumn;
import io.zferry.batch.Words;
import io.zferry.layout.Storage;
import io.zferry.layout.Storage.Sign;
import io.zferry.schema.ColumnType;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** USAGE DISPLAY and NATIONAL numbers: a digit in each position. */
final class ZonedCodec extends NumberCodec {
  /** In a table of sign bytes, a digit plus this is negative. */
  private static final int MINUS = 16;

  private static final byte[] EBCDIC_SIGNS = ebcdicSigns();
  private static final byte[] ASCII_SIGNS = asciiSigns();

  private final Sign sign;
  private final boolean separate;

  /** The position that holds the sign, or would if there were one. */
  private final int signAt;

  private final boolean blankWhenZero;
  private final Characters characters;
  private final int positions;
  private final byte[] signBytes;
  private final int zone;

  ZonedCodec(Storage.Zoned zoned, int length, ColumnType type) {
    super(length, zoned.scale(), type);
    sign = zoned.sign();
    blankWhenZero = zoned.blankWhenZero();
    characters = new Characters(zoned.page());
    positions = length / characters.width();
    separate = sign == Sign.LEADING_SEPARATE || sign == Sign.TRAILING_SEPARATE;
    signAt = isLeading() ? 0 : positions - 1;
    boolean ebcdic = zoned.page().isEbcdic();
    signBytes = ebcdic ? EBCDIC_SIGNS : ASCII_SIGNS;
    zone = ebcdic ? 0xF0 : 0x30;
  }

  /** The sign is the zone nibble, whatever character the code page makes of the byte. */
  private static byte[] ebcdicSigns() {
    byte[] table = new byte[256];
    for (int value = 0; value < 256; value++) {
      int nibble = value >>> 4;
      int digit = value & 0xF;
      boolean valid = digit <= 9 && (SIGNS >>> nibble & 1) != 0;
      table[value] = (byte) (valid ? digit + (MINUS_SIGNS >>> nibble & 1) * MINUS : -1);
    }
    return table;
  }

  /** ASCII compilers write p to y for minus; translated EBCDIC has braces and capitals. */
  private static byte[] asciiSigns() {
    byte[] table = new byte[256];
    Arrays.fill(table, (byte) -1);
    for (int digit = 0; digit <= 9; digit++) {
      table['0' + digit] = (byte) digit;
      table["{ABCDEFGHI".charAt(digit)] = (byte) digit;
      table['p' + digit] = (byte) (digit + MINUS);
      table["}JKLMNOPQR".charAt(digit)] = (byte) (digit + MINUS);
    }
    return table;
  }

  @Override
  void decodeLongs(byte[] data, int[] starts, int offset, LongColumn column, BitSet bad) {
    if (!hasCommonForm()) {
      super.decodeLongs(data, starts, offset, column, bad);
      return;
    }
    long[] values = column.values();
    int count = column.size();
    int upperBytes = Math.max(0, length - Long.BYTES);
    int lowerBytes = length - upperBytes;
    long upperZones = zone * Words.ONES & Words.lowBytes(upperBytes);
    long lowerZones = zone * Words.ONES & Words.lowBytes(lowerBytes);
    int wrongSigns = sign == Sign.NONE ? ~0xF : ~0x1F;
    byte[] signs = signBytes;
    for (int row = 0; row < count; row++) {
      int at = starts[row] + offset;
      long upper = upperBytes == 0 ? 0 : Words.big(data, at, upperBytes) ^ upperZones;
      long word = Words.big(data, at + upperBytes, lowerBytes);
      int last = signs[(int) word & 0xFF];
      long lower = (word ^ lowerZones) & ~0xFFL | last & 0xF;
      // A byte above 9 has, or gets by adding 6, a bit in its upper nibble.
      long above = upper | lower | upper + 6 * Words.ONES | lower + 6 * Words.ONES;
      if ((above & 0xF0F0F0F0F0F0F0F0L | last & wrongSigns) != 0) {
        decodeRow(data, at, row, bad);
      } else {
        long value = Digits.bytesToValue(lower);
        if (upperBytes > 0) {
          value += Digits.bytesToValue(upper) * 100_000_000;
        }
        long minus = (long) last >>> 4;
        values[row] = (value ^ -minus) + minus;
      }
    }
  }

  @Override
  NumberStatus parse(byte[] data, int at, Int128 into) {
    if (characters.width() == 1 && parsePlain(data, at, into)) {
      return NumberStatus.VALUE;
    }
    into.set(0, 0);
    int spaces = characters.leadingSpaces(data, at, positions);
    if (spaces == positions) {
      return blankWhenZero ? NumberStatus.VALUE : NumberStatus.EMPTY;
    }
    if (Words.isUnset(data, at, length)) {
      return NumberStatus.EMPTY;
    }

    boolean minus = false;
    boolean leadingSpaces = false;
    boolean begun = false;
    for (int position = 0; position < positions; position++) {
      char character = characters.at(data, at, position);
      int digit = character - '0';
      if (position == signAt && separate) {
        minus = character == '-';
        if (!minus && character != '+') {
          return NumberStatus.NOT_ZONED;
        }
        continue;
      } else if (character == ' ' && !begun) {
        leadingSpaces = true;
        continue;
      } else if (position == signAt && characters.width() == 1) {
        digit = signBytes[data[at + position] & 0xFF];
        minus = digit >= MINUS;
        digit -= minus ? MINUS : 0;
      }
      if (digit < 0 || digit > 9) {
        return NumberStatus.NOT_ZONED;
      }
      begun = true;
      into.append(10, digit);
    }
    if (!begun) {
      return NumberStatus.NOT_ZONED;
    }
    if (minus && sign == Sign.NONE) {
      return NumberStatus.MINUS_IN_UNSIGNED;
    }
    if (minus) {
      into.negate();
    }
    return leadingSpaces ? NumberStatus.LEADING_SPACES : NumberStatus.VALUE;
  }

  /** Reads a field of any length that has only digits and a right sign, eight digits a step. */
  private boolean parsePlain(byte[] data, int at, Int128 into) {
    boolean leading = isLeading();
    int signed = signBytes[data[at + signAt] & 0xFF];
    if (separate) {
      char character = characters.at(data, at, signAt);
      signed = character == '+' ? 0 : character == '-' ? MINUS : -1;
    }
    into.set(0, leading ? signed & 0xF : 0);
    long above = 0;
    int from = leading ? at + 1 : at;
    for (int left = length - 1; left > 0; left -= Long.BYTES, from += Long.BYTES) {
      int count = Math.min(left, Long.BYTES);
      long digits = (Words.big(data, from) ^ zone * Words.ONES) >>> Long.SIZE - Byte.SIZE * count;
      above |= digits | digits + 6 * Words.ONES;
      into.append(Digits.POWERS[count], Digits.bytesToValue(digits));
    }
    if (!leading && !separate) {
      into.append(10, signed & 0xF);
    }
    into.negateIf(signed >>> 4 & 1);
    return (above & 0xF0F0F0F0F0F0F0F0L) == 0
        && signed >= 0
        && (signed < MINUS || sign != Sign.NONE);
  }

  @Override
  void encodeLongs(
      LongColumn column, byte[] data, int[] starts, int offset, EncodeError.Handler errors) {
    if (!hasCommonForm() || blankWhenZero) {
      super.encodeLongs(column, data, starts, offset, errors);
      return;
    }
    long[] values = column.values();
    boolean[] nulls = column.nulls();
    int count = column.size();
    long highest = Digits.nines(length);
    long lowest = sign == Sign.NONE ? 0 : -highest;
    int upperBytes = Math.max(0, length - Long.BYTES);
    long zones = zone * Words.ONES;
    long plus = zones & ~0xFFL | signZone(false);
    long plusToMinus = signZone(false) ^ signZone(true);
    for (int row = 0; row < count; row++) {
      if (starts[row] < 0) {
        continue;
      }
      int at = starts[row] + offset;
      long value = values[row];
      if (nulls[row] || value < lowest || value > highest) {
        encodeRow(column, row, data, at, errors);
        continue;
      }
      long size = Math.abs(value);
      if (upperBytes > 0) {
        long upper = size / 100_000_000;
        size -= upper * 100_000_000;
        Words.putBig(data, at, upperBytes, Digits.valueToBytes(upper) | zones);
      }
      long lower = Digits.valueToBytes(size) | (plus ^ (plusToMinus & value >> 63));
      Words.putBig(data, at + upperBytes, length - upperBytes, lower);
    }
  }

  private boolean isLeading() {
    return sign == Sign.LEADING || sign == Sign.LEADING_SEPARATE;
  }

  private boolean hasCommonForm() {
    return length <= 16 && characters.width() == 1 && (sign == Sign.NONE || sign == Sign.TRAILING);
  }

  /** C and D in EBCDIC. In ASCII plus is a plain digit, and minus is p to y. */
  private int signZone(boolean minus) {
    if (zone == 0x30) {
      return minus ? 0x70 : zone;
    }
    return sign == Sign.NONE ? zone : minus ? 0xD0 : 0xC0;
  }

  @Override
  @Nullable EncodeError format(Int128 size, boolean minus, byte[] data, int at) {
    if (minus && sign == Sign.NONE) {
      return EncodeError.MINUS_IN_UNSIGNED;
    }
    if (blankWhenZero && size.isZero()) {
      characters.fill(data, at, positions, ' ');
      return null;
    }

    if (characters.width() == 1) {
      return formatPlain(size, minus, data, at);
    }
    for (int position = positions - 1; position >= 0; position--) {
      if (position == signAt && separate) {
        characters.put(data, at, position, minus ? '-' : '+');

      } else {
        characters.put(data, at, position, (char) ('0' + size.divide(10)));
      }
    }
    return size.isZero() ? null : EncodeError.TOO_LARGE;
  }

  /** Writes a field of single bytes, eight digits a step. */
  private @Nullable EncodeError formatPlain(Int128 size, boolean minus, byte[] data, int at) {
    int from = separate && isLeading() ? at + 1 : at;
    long surplus = 0;
    for (int left = separate ? length - 1 : length; left > 0; left -= Long.BYTES) {
      int count = Math.min(left, Long.BYTES);
      long digits = Digits.valueToBytes(size.divide(100_000_000));
      Words.putBig(data, from + left - count, count, digits | zone * Words.ONES);
      surplus = digits & ~Words.lowBytes(count);
    }
    if (separate) {
      characters.put(data, at, signAt, minus ? '-' : '+');
    } else {
      data[at + signAt] = (byte) (signZone(minus) | data[at + signAt] & 0xF);
    }
    return surplus == 0 && size.isZero() ? null : EncodeError.TOO_LARGE;
  }

  @Override
  boolean formatNull(byte[] data, int at) {
    characters.fill(data, at, positions, blankWhenZero ? '\0' : ' ');
    return true;
  }
}
