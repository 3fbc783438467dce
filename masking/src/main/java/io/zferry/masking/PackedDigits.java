package io.zferry.masking;

import io.zferry.layout.Storage;
import java.util.Arrays;

/** COMP-3. The nibble that pads an even count of digits is left for the decoder to judge. */
final class PackedDigits extends StoredDigits {
  private final int scale;
  private final int padding;
  private final byte[] space;

  PackedDigits(Storage.Packed packed, int length) {
    super(2 * length - 2 + packed.digits() % 2, length);
    scale = packed.scale();
    padding = 1 - packed.digits() % 2;
    byte[] unit = packed.page().space();
    space = new byte[] {unit[unit.length - 1]};
  }

  @Override
  int scale() {
    return scale;
  }

  @Override
  State read(byte[] data, int at) {
    int sign = data[at + length - 1] & 0xF;
    minus = sign == 0xB || sign == 0xD;
    boolean valid = sign > 9;
    for (int digit = 0; digit < digits.length; digit++) {
      int nibble = digit + padding;
      digits[digit] = (byte) (data[at + (nibble >>> 1)] >> shift(nibble) & 0xF);
      valid &= digits[digit] <= 9;
    }
    return valid ? State.VALUE : noValue(data, at, space);
  }

  @Override
  void write(byte[] data, int at) {
    for (int digit = 0; digit < digits.length; digit++) {
      int nibble = digit + padding;
      int place = at + (nibble >>> 1);
      data[place] = (byte) (data[place] & ~(0xF << shift(nibble)) | digits[digit] << shift(nibble));
    }
  }

  @Override
  boolean keepLastFour(byte[] data, int at) {
    int last = at + length - 1;
    int excess =
        (data[last] & 0xF) - 10 | 0x9F - (data[last] & 0xFF) | -(padding * (data[at] & 0xF0));
    for (int place = at; place < last; place++) {
      excess |= 9 - (data[place] & 0xF) | 0x9F - (data[place] & 0xFF);
    }
    if (excess >= 0) {
      // Four digits and the sign take two bytes and a half.
      Arrays.fill(data, at, last - 2, (byte) 0);
      data[last - 2] &= 0xF;
    }
    return excess >= 0;
  }

  private static int shift(int nibble) {
    return (~nibble & 1) << 2;
  }
}
