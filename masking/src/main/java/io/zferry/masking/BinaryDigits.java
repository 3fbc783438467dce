package io.zferry.masking;

import io.zferry.layout.BlankBinary;
import io.zferry.layout.Endianness;
import io.zferry.layout.Storage;
import java.math.BigInteger;

/** COMP, with as many digits as its bytes can hold. */
final class BinaryDigits extends StoredDigits {
  private final Storage.Binary binary;
  private final long spaces;

  BinaryDigits(Storage.Binary binary, int length) {
    super(BigInteger.ONE.shiftLeft(Byte.SIZE * length).toString().length(), length);
    this.binary = binary;
    spaces = 0x0101010101010101L * binary.page().space()[0] >>> Long.SIZE - Byte.SIZE * length;
  }

  @Override
  int scale() {
    return binary.scale();
  }

  /** Where a byte lies, counted from the most significant. */
  private int place(int index) {
    return binary.order() == Endianness.LITTLE ? length - 1 - index : index;
  }

  @Override
  State read(byte[] data, int at) {
    minus = binary.signed() && data[at + place(0)] < 0;
    long value = minus ? -1 : 0;
    for (int index = 0; index < length; index++) {
      value = value << Byte.SIZE | data[at + place(index)] & 0xFF;
    }
    if (value == spaces && binary.blank() != BlankBinary.VALUE) {
      return binary.blank() == BlankBinary.NULL ? State.EMPTY : State.INVALID;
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
