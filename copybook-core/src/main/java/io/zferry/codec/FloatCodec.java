package io.zferry.codec;

import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.batch.Words;
import io.zferry.layout.Endianness;
import io.zferry.layout.Storage;
import io.zferry.layout.Storage.FloatFormat;
import java.util.BitSet;

/** COMP-1 and COMP-2. */
final class FloatCodec implements Codec {
  private final FloatFormat format;
  private final boolean little;
  private final int length;
  private final DoubleColumn column = new DoubleColumn();

  FloatCodec(Storage.Floating floating, int length) {
    format = floating.format();
    little = floating.order() == Endianness.LITTLE;
    this.length = length;
  }

  @Override
  public Column decode(byte[] data, int[] starts, int offset, int count, BitSet bad) {
    column.reset(count);
    double[] values = column.values();
    for (int row = 0; row < count; row++) {
      long bits = ordered(Words.big(data, starts[row] + offset, length));
      // Adding zero turns minus zero into zero.
      values[row] = (format == FloatFormat.HEX ? hexadecimal(bits) : ieee(bits)) + 0.0;
      if (!Double.isFinite(values[row])) {
        column.setNull(row);
        bad.set(row);
      }
    }
    return column;
  }

  private long ordered(long bits) {
    return little ? Long.reverseBytes(bits) >>> 64 - 8 * length : bits;
  }

  /** A sign, a power of 16 in excess 64, and a fraction with no hidden bit. */
  private double hexadecimal(long bits) {
    long word = bits << (64 - 8 * length);
    int exponent = (int) (word >>> 56) & 0x7F;
    double size = Math.scalb((double) (word & Words.lowBytes(7)), 4 * (exponent - 64) - 56);
    return word < 0 ? -size : size;
  }

  private double ieee(long bits) {
    return length == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  @Override
  public String explain(byte[] data, int at) {
    return "is not a finite IEEE number";
  }

  @Override
  public void encode(
      Column values, byte[] data, int[] starts, int offset, EncodeError.Handler errors) {
    double[] numbers = ((DoubleColumn) values).values();
    for (int row = 0; row < values.size(); row++) {
      if (starts[row] < 0) {
        continue;
      }
      double value = numbers[row] + 0.0;
      long bits = format == FloatFormat.HEX ? toHexadecimal(value) : toIeee(value);
      if (values.isNull(row)) {
        errors.handle(row, EncodeError.NO_NULL);
      } else if (!Double.isFinite(value) || bits == 0 && value != 0) {
        errors.handle(row, EncodeError.OUT_OF_RANGE);
      } else {
        Words.putBig(data, starts[row] + offset, length, ordered(bits));
      }
    }
  }

  /** The nearest value, normalised where it can be, or zero beyond the format's range. */
  private long toHexadecimal(double value) {
    int fractionBits = 8 * length - 8;
    int power = Math.max(-64, (Math.getExponent(value) >> 2) + 1);
    long fraction = (long) Math.rint(Math.scalb(Math.abs(value), fractionBits - 4 * power));
    if (fraction >>> fractionBits != 0) {
      fraction >>>= 4;
      power++;
    }
    long signAndPower = (value < 0 ? 0x80 : 0) | power + 64;
    return fraction == 0 || power > 63 ? 0 : signAndPower << fractionBits | fraction;
  }

  private long toIeee(double value) {
    if (length == Double.BYTES) {
      return Double.doubleToLongBits(value);
    }
    float near = (float) value;
    return Float.isFinite(near) && near != 0 ? Float.floatToIntBits(near) : 0;
  }
}
