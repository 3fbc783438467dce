package io.zferry.masking;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Keyed permutations of the numbers below any bound, from FF1 alone. They are Black and Rogaway's
 * two standard forms: cycle walking, and for very few values the order of their ciphertexts. Tokens
 * are stored, so no result of this class may ever change.
 */
final class Permutations {
  /** FF1 needs a million values. */
  static final int LEAST_DIGITS = 6;

  private static final BigInteger MILLION = BigInteger.TEN.pow(LEAST_DIGITS);

  /** Up to this count, a table costs less than the long walks would. */
  private static final int MOST_TABULATED = 20_000;

  private final MaskKey key;
  private final Ff1 ff1;
  private final Map<BigInteger, Numerals> fitting = new HashMap<>();

  private record Numerals(int radix, int count) {}

  Permutations(MaskKey key) {
    this.key = key;
    ff1 = new Ff1(key.bytes(), new byte[0]);
  }

  /** Encrypts decimal digits until they are from {@code least} to {@code most}, as they were. */
  void ofDigits(byte[] digits, int from, byte[] least, byte[] most) {
    int to = from + least.length;
    do {
      ff1.encrypt(10, digits, from, least.length);
    } while (Arrays.compare(digits, from, to, least, 0, least.length) < 0
        || Arrays.compare(digits, from, to, most, 0, most.length) > 0);
  }

  BigInteger of(BigInteger value, BigInteger bound) {
    if (bound.compareTo(BigInteger.valueOf(MOST_TABULATED)) <= 0) {
      return BigInteger.valueOf(
          key.tables.computeIfAbsent(bound.intValue(), this::table)[value.intValue()]);
    }
    Numerals form = fitting.computeIfAbsent(bound.max(MILLION), Permutations::fit);
    byte[] numerals = numerals(value, form);
    byte[] most = numerals(bound.subtract(BigInteger.ONE), form);
    do {
      ff1.encrypt(form.radix, numerals, 0, form.count);
    } while (Arrays.compareUnsigned(numerals, most) > 0);
    return value(numerals, form.radix);
  }

  /** The fewest numerals that can spell every value, in the least radix that can. */
  private static Numerals fit(BigInteger bound) {
    int count = (bound.bitLength() + Byte.SIZE - 1) / Byte.SIZE;
    int radix = Ff1.MOST_RADIX;
    while (BigInteger.valueOf(radix - 1L).pow(count).compareTo(bound) >= 0) {
      radix--;
    }
    return new Numerals(radix, count);
  }

  private int[] table(int bound) {
    Numerals form = new Numerals(10, LEAST_DIGITS);
    long[] order = new long[bound];
    for (int value = 0; value < bound; value++) {
      byte[] numerals = numerals(BigInteger.valueOf(value), form);
      ff1.encrypt(form.radix, numerals, 0, form.count);
      order[value] = value(numerals, form.radix).longValue() << Integer.SIZE | value;
    }
    return LongStream.of(order).sorted().mapToInt(entry -> (int) entry).toArray();
  }

  private static byte[] numerals(BigInteger value, Numerals form) {
    byte[] numerals = new byte[form.count];
    BigInteger rest = value;
    for (int at = form.count - 1; at >= 0; at--) {
      BigInteger[] parts = rest.divideAndRemainder(BigInteger.valueOf(form.radix));
      numerals[at] = parts[1].byteValue();
      rest = parts[0];
    }
    return numerals;
  }

  static BigInteger value(byte[] numerals, int radix) {
    BigInteger value = BigInteger.ZERO;
    for (byte numeral : numerals) {
      value = value.multiply(BigInteger.valueOf(radix)).add(BigInteger.valueOf(numeral & 0xFF));
    }
    return value;
  }
}
