package io.zferry.codec;

import io.zferry.batch.BytesBuilder;
import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * DECFLOAT: IEEE 754 decimal floating point, with its digits densely packed. No column type has its
 * range, so it becomes text, as Db2 spells it.
 */
final class DecimalFloatCodec implements Codec {
  private static final int DECLET_BITS = 10;
  private static final int LEAST_PLAIN = -6;
  private static final int INFINITY = 0b11110;
  private static final int NAN = 0b11111;

  /** The three digits of each declet, and the usual declet of each three digits. */
  private static final int[] VALUES =
      IntStream.range(0, 1 << DECLET_BITS).map(DecimalFloatCodec::value).toArray();

  private static final int[] DECLETS = new int[1000];

  static {
    for (int declet = VALUES.length - 1; declet >= 0; declet--) {
      DECLETS[VALUES[declet]] = declet;
    }
  }

  private final int length;
  private final int declets;
  private final int exponentBits;
  private final int bias;
  private final BytesBuilder texts = new BytesBuilder();
  private final byte[] digits;
  private final byte[] text;
  private int end;

  DecimalFloatCodec(int length) {
    this.length = length;
    boolean isShort = length == Long.BYTES;
    declets = isShort ? 5 : 11;
    exponentBits = isShort ? 8 : 12;
    bias = isShort ? 398 : 6176;
    digits = new byte[1 + 3 * declets];
    text = new byte[digits.length + "-.E+9999".length()];
  }

  private static int value(int declet) {
    int first = declet >> 7;
    int second = declet >> 4 & 7;
    int third = declet & 7;
    if ((declet & 8) == 0) {
      return first * 100 + second * 10 + third;
    }
    // A digit of 8 or 9 keeps only its last bit, and lends the other two.
    int big1 = 8 | first & 1;
    int big2 = 8 | second & 1;
    int big3 = 8 | third & 1;
    return switch (third >> 1 < 3 ? third >> 1 : 3 + (second >> 1)) {
      case 0 -> first * 100 + second * 10 + big3;
      case 1 -> first * 100 + big2 * 10 + (second & 6 | third & 1);
      case 2 -> big1 * 100 + second * 10 + (first & 6 | third & 1);
      case 3 -> big1 * 100 + big2 * 10 + (first & 6 | third & 1);
      case 4 -> big1 * 100 + (first & 6 | second & 1) * 10 + big3;
      case 5 -> first * 100 + big2 * 10 + big3;
      default -> big1 * 100 + big2 * 10 + big3;
    };
  }

  @Override
  public Column decode(byte[] data, int[] starts, int offset, int count, BitSet bad) {

    for (int row = 0; row < count; row++) {
      end = 0;
      print(data, starts[row] + offset);
      texts.add(text, 0, end);
    }
    return texts.build();
  }

  /** Some bits of a number, counted from its first. */
  private static int bitsAt(byte[] data, int at, int first, int count) {
    int value = 0;
    int last = first + count - 1;
    for (int i = first / Byte.SIZE; i <= last / Byte.SIZE; i++) {
      value = value << Byte.SIZE | data[at + i] & 0xFF;
    }
    return value >> (7 - last % Byte.SIZE) & (1 << count) - 1;
  }

  private void print(byte[] data, int at) {
    put(data[at] < 0 ? "-" : "");
    int combination = bitsAt(data, at, 1, 5);
    if (combination >= INFINITY) {
      put(combination == INFINITY ? "Infinity" : bitsAt(data, at, 6, 1) == 0 ? "NaN" : "sNaN");
      return;
    }
    boolean big = combination >> 3 == 3;
    int exponent =
        (big ? combination >> 1 & 3 : combination >> 3) << exponentBits
            | bitsAt(data, at, 6, exponentBits);
    digits[0] = (byte) (big ? 8 | combination & 1 : combination & 7);
    for (int i = 0; i < declets; i++) {
      int three = VALUES[bitsAt(data, at, 6 + exponentBits + i * DECLET_BITS, DECLET_BITS)];
      digits[1 + 3 * i] = (byte) (three / 100);
      digits[2 + 3 * i] = (byte) (three / 10 % 10);
      digits[3 + 3 * i] = (byte) (three % 10);
    }
    printDigits(exponent - bias);
  }

  /** IEEE 754's scientific form, which is also that of BigDecimal. */
  private void printDigits(int exponent) {
    int first = 0;
    while (first < digits.length - 1 && digits[first] == 0) {
      first++;
    }
    int adjusted = exponent + digits.length - first - 1;
    boolean plain = exponent <= 0 && adjusted >= LEAST_PLAIN;
    int whole = plain ? adjusted + 1 : 1;
    if (whole <= 0) {
      put("0.");
      for (int i = whole; i < 0; i++) {
        put("0");
      }
    }
    for (int i = first; i < digits.length; i++) {
      put(i > first && i - first == whole ? "." : "");
      text[end++] = (byte) ('0' + digits[i]);
    }
    if (!plain) {
      put(adjusted < 0 ? "E-" : "E+");
      for (int unit = 1000; unit > 0; unit /= 10) {
        if (unit <= Math.abs(adjusted)) {
          text[end++] = (byte) ('0' + Math.abs(adjusted) / unit % 10);
        }
      }
    }
  }

  private void put(String ascii) {
    for (int i = 0; i < ascii.length(); i++) {
      text[end++] = (byte) ascii.charAt(i);
    }
  }

  @Override
  public String explain(byte[] data, int at) {
    return "is not a decimal floating-point number";
  }

  @Override
  public void encode(
      Column values, byte[] data, int[] starts, int offset, EncodeError.Handler errors) {
    for (int row = 0; row < values.size(); row++) {
      if (starts[row] < 0) {
        continue;
      }
      BigInteger bits = values.isNull(row) ? null : bits(((BytesColumn) values).text(row).strip());
      if (bits == null) {
        errors.handle(row, values.isNull(row) ? EncodeError.NO_NULL : EncodeError.OUT_OF_RANGE);
      } else {
        System.arraycopy(
            bits.setBit(Byte.SIZE * length).toByteArray(), 1, data, starts[row] + offset, length);
      }
    }
  }

  /** Nothing for text that is no number, or that would have to be rounded. */
  private @Nullable BigInteger bits(String written) {
    int sign = written.startsWith("-") ? 1 << exponentBits + 5 : 0;
    String size = written.replaceFirst("^[+-]", "");
    int special = List.of("Infinity", "NaN", "sNaN").indexOf(size);
    if (special >= 0) {
      int head =
          sign | (special == 0 ? INFINITY : NAN) << exponentBits | special / 2 << exponentBits - 1;
      return BigInteger.valueOf(head).shiftLeft(declets * DECLET_BITS);
    } else if (!size.matches("(\\d{1,99}\\.?\\d{0,99}|\\.\\d{1,99})([eE][+-]?\\d{1,4})?")) {
      return null;
    }
    BigDecimal number = new BigDecimal(size);
    // The greatest numbers have zeros in place of a greater exponent.
    number = number.setScale(Math.max(number.scale(), bias + 1 - (3 << exponentBits)));
    String all = number.unscaledValue().toString();
    int exponent = bias - number.scale();
    if (all.length() > 3 * declets + 1 || exponent < 0) {
      return null;
    }
    all = "0".repeat(digits.length - all.length()) + all;
    int first = all.charAt(0) - '0';
    int upper = exponent >> exponentBits;
    int combination = first < 8 ? upper << 3 | first : 0b11000 | upper << 1 | first & 1;
    BigInteger bits =
        BigInteger.valueOf(sign | combination << exponentBits | exponent & (1 << exponentBits) - 1);
    for (int at = 1; at < all.length(); at += 3) {
      bits =
          bits.shiftLeft(DECLET_BITS)
              .or(BigInteger.valueOf(DECLETS[Integer.parseInt(all, at, at + 3, 10)]));
    }
    return bits;
  }
}
