package io.zferry.codec;

import io.zferry.batch.WideColumn;
import java.math.BigInteger;

/** A reusable 128-bit integer, in which any COBOL number is put together without allocation. */
public final class Int128 {
  private long high;
  private long low;

  /** The low 128 bits of a number. */
  public static Int128 of(BigInteger value) {
    Int128 number = new Int128();
    number.set(value.shiftRight(Long.SIZE).longValue(), value.longValue());
    return number;
  }

  public long high() {
    return high;
  }

  public long low() {
    return low;
  }

  public void set(long newHigh, long newLow) {
    high = newHigh;
    low = newLow;
  }

  /** Multiplies by {@code factor} and adds {@code addend}. Neither is negative. */
  public void append(long factor, long addend) {
    high = high * factor + Math.multiplyHigh(low, factor) + (low >> 63 & factor);
    long product = low * factor;
    low = product + addend;
    // The addend's top bit is clear, so the sum carries where it clears the product's.
    high += (product & ~low) >>> 63;
  }

  /** Becomes the sum of two numbers, which must fit. */
  public void setSum(Int128 one, Int128 other) {
    long sum = one.low + other.low;
    set(one.high + other.high + (Long.compareUnsigned(sum, one.low) < 0 ? 1 : 0), sum);
  }

  /** Becomes the product of two numbers, which must fit. */
  public void setProduct(Int128 one, Int128 other) {
    long carried =
        Math.multiplyHigh(one.low, other.low)
            + (one.low >> 63 & other.low)
            + (other.low >> 63 & one.low);
    set(carried + one.high * other.low + one.low * other.high, one.low * other.low);
  }

  /** Less than zero, zero or more, as this number is less than the other, equal or greater. */
  public int compare(Int128 other) {
    return high == other.high
        ? Long.compareUnsigned(low, other.low)
        : Long.compare(high, other.high);
  }

  public void negate() {
    negateIf(1);
  }

  /** Negates where {@code minus} is 1, with no branch, which in amounts nothing could predict. */
  void negateIf(long minus) {
    long flipped = low ^ -minus;
    low = flipped + minus;
    high = (high ^ -minus) + ((flipped & ~low) >>> 63);
  }

  public boolean fitsLong() {
    return high == low >> 63;
  }

  public BigInteger toBigInteger() {
    return WideColumn.join(high, low);
  }

  boolean isZero() {
    return (high | low) == 0;
  }

  /** Divides a number that is not negative, and returns the remainder. */
  int divide(int divisor) {
    if (high == 0 && low >= 0) {
      int remainder = (int) (low % divisor);
      low /= divisor;
      return remainder;
    }
    long middle = high % divisor << 32 | low >>> 32;
    long last = middle % divisor << 32 | low & 0xFFFFFFFFL;
    high /= divisor;
    low = middle / divisor << 32 | last / divisor;
    return (int) (last % divisor);
  }
}
