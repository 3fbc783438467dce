package io.zferry.masking;

import io.zferry.layout.Storage;
import java.util.Arrays;

/** A digit in each character position. */
final class ZonedDigits extends StoredDigits {
  /** The ten forms of a signed digit in ASCII: two kinds of plus, and then two of minus. */
  private static final String ASCII_SIGNS = "0123456789{ABCDEFGHIpqrstuvwxy}JKLMNOPQR";

  private final Storage.Zoned zoned;
  private final byte[] space;
  private final int width;
  private final int zone;
  private final byte plusSign;
  private final byte minusSign;
  private final boolean separate;

  /** Where the last byte of the first digit lies, and that of the sign. */
  private final int first;

  private final int sign;

  ZonedDigits(Storage.Zoned zoned, int length) {
    super(length / zoned.page().space().length - (isSeparate(zoned) ? 1 : 0), length);
    this.zoned = zoned;
    space = zoned.page().space();
    width = space.length;
    zone = zoned.page().isEbcdic() ? 0xF0 : 0x30;
    plusSign = (byte) (zone == 0xF0 ? 0x4E : '+');
    minusSign = (byte) (zone == 0xF0 ? 0x60 : '-');
    separate = isSeparate(zoned);
    boolean leading =
        zoned.sign() == Storage.Sign.LEADING || zoned.sign() == Storage.Sign.LEADING_SEPARATE;
    sign = leading ? width - 1 : length - 1;
    first = width - 1 + (leading && separate ? width : 0);
  }

  private static boolean isSeparate(Storage.Zoned zoned) {
    return zoned.sign() == Storage.Sign.LEADING_SEPARATE
        || zoned.sign() == Storage.Sign.TRAILING_SEPARATE;
  }

  @Override
  int scale() {
    return zoned.scale();
  }

  @Override
  State read(byte[] data, int at) {
    minus = separate && data[at + sign] == minusSign;
    boolean valid = !separate || minus || data[at + sign] == plusSign;
    boolean begun = false;
    for (int digit = 0, place = first; digit < digits.length; digit++, place += width) {
      int stored = data[at + place] & 0xFF;
      int value = stored ^ zone;
      if (value > 9 && !begun && stored == space[width - 1]) {
        value = 0;
      } else {
        value = value > 9 && place == sign && width == 1 ? signed(stored) : value;
        begun = true;
      }
      valid &= value <= 9 && (width == 1 || data[at + place - 1] == 0);
      digits[digit] = (byte) value;
    }
    if (valid && begun) {
      return State.VALUE;
    }
    return noValue(data, at, space);
  }

  @Override
  boolean keepLastFour(byte[] data, int at) {
    int last = data[at + length - 1] & 0xFF;
    if (width > 1 || separate || sign == 0 || (last ^ zone) > 9 && signed(last) > 9) {
      return false;
    }
    int excess = 0;
    for (int place = at; place < at + length - 1; place++) {
      excess |= 9 - (data[place] & 0xFF ^ zone);
    }
    if (excess >= 0) {
      Arrays.fill(data, at, at + length - FieldMasker.KEPT, (byte) zone);
    }
    return excess >= 0;
  }

  /** The digit that shares its byte with a sign, or more than 9. */
  private int signed(int stored) {
    if (zone == 0xF0) {
      minus = stored >>> 4 == 0xB || stored >>> 4 == 0xD;
      return stored < 0xA0 ? stored + 10 : stored & 0xF;
    }
    int form = ASCII_SIGNS.indexOf(stored);
    minus = form >= ASCII_SIGNS.length() / 2;
    return form < 0 ? 10 : form % 10;
  }

  @Override
  void write(byte[] data, int at) {
    int signed = data[at + sign] & 0xFF;
    for (int digit = 0, place = at + first; digit < digits.length; digit++, place += width) {
      data[place] = (byte) (zone | digits[digit]);
    }
    if (!separate && signed != space[width - 1]) {
      int digit = data[at + sign] & 0xF;
      data[at + sign] =
          (byte)
              (zone == 0xF0
                  ? signed & 0xF0 | digit
                  : ASCII_SIGNS.charAt(ASCII_SIGNS.indexOf(signed) / 10 * 10 + digit));
    }
  }
}
