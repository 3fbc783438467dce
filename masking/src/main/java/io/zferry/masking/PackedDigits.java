package io.zferry.masking;

import io.zferry.layout.Storage;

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

  private static int shift(int nibble) {
    return (~nibble & 1) << 2;
  }
}
