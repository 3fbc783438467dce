package io.zferry.masking;

import io.zferry.layout.Field;
import io.zferry.layout.Storage;

/** The decimal digits of a stored number, for one thread. It accepts all that the decoder does. */
abstract class StoredDigits {
  final byte[] digits;
  final int length;
  boolean minus;

  /** What the bytes of a number are. */
  enum State {
    VALUE,
    /** All spaces, LOW-VALUES or HIGH-VALUES. */
    EMPTY,
    INVALID
  }

  StoredDigits(int count, int length) {
    digits = new byte[count];
    this.length = length;
  }

  /** The digits of a field that is an exact number. */
  static StoredDigits of(Field field) {
    if (field.storage() instanceof Storage.Zoned zoned) {
      return new ZonedDigits(zoned, field.length());
    } else if (field.storage() instanceof Storage.Packed packed) {
      return new PackedDigits(packed, field.length());
    } else if (field.storage() instanceof Storage.Binary binary) {
      return new BinaryDigits(binary, field.length());
    }
    return new EditedDigits((Storage.Edited) field.storage(), field.length());
  }

  /** The power of ten that divides the digits. */
  abstract int scale();

  /** Fills {@link #digits} and {@link #minus}, if there is a value. */
  abstract State read(byte[] data, int at);

  /** Stores {@link #digits} over the value that was read, and keeps its sign. */
  abstract void write(byte[] data, int at);

  /**
   * Makes zeros of all but the last four digits, if the number has its usual form.
   *
   * @return false, with nothing changed, if it must be read and written instead
   */
  boolean keepLastFour(byte[] data, int at) {
    return false;
  }

  /** The value that was read if it is from 0 to {@code most}, or else -1. */
  final long count(long most) {
    long value = 0;
    for (int at = 0; at < digits.length - Math.min(0, scale()) && value <= most; at++) {
      value = 10 * value + (at < digits.length ? digits[at] : 0);
    }
    return value > most || minus && value > 0 ? -1 : value;
  }

  /** The state of bytes that are no value. */
  final State noValue(byte[] data, int at, byte[] space) {
    return Fill.isAll(data, at, length, space) || Fill.isUnset(data, at, length)
        ? State.EMPTY
        : State.INVALID;
  }
}
