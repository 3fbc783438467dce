package io.zferry.masking;

import io.zferry.layout.Storage;
import java.math.BigInteger;

/** COMP, with as many digits as its bytes can hold. */
final class BinaryDigits extends StoredDigits {
  private final Storage.Binary binary;

  BinaryDigits(Storage.Binary binary, int length) {
    super(BigInteger.ONE.shiftLeft(Byte.SIZE * length).toString().length(), length);
    this.binary = binary;
  }

  @Override
  int scale() {
    return binary.scale();
  }

  /** Where a byte lies, counted from the most significant. */
  private int place(int index) {
    return index;
  }

  @Override
  State read(byte[] data, int at) {
    minus = binary.signed() && data[at + place(0)] < 0;
    long value = minus ? -1 : 0;
    for (int index = 0; index < length; index++) {
      value = value << Byte.SIZE | data[at + place(index)] & 0xFF;
    }
    long rest = minus ? -value : value;
    for (int digit = digits.length - 1; digit >= 0; digit--) {
      long tens = (rest >>> 1) / 5;
      digits[digit] = (byte) (rest - 10 * tens);
      rest = tens;
    }
    return State.VALUE;
  }

  @Override
  void write(byte[] data, int at) {
    long size = 0;
    for (byte digit : digits) {
      size = 10 * size + digit;
    }
    long value = minus ? -size : size;
    for (int index = length - 1; index >= 0; index--, value >>= Byte.SIZE) {
      data[at + place(index)] = (byte) value;
    }
  }
}
