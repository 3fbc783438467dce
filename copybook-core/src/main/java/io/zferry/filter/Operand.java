package io.zferry.filter;

import io.zferry.codec.Int128;
import io.zferry.error.ZferryException;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import java.util.Arrays;

/** A value in a condition. {@link #load} computes it for the current row, and allocates nothing. */
final class Operand {
  /** Sets an operand's value, or returns false for NULL. */
  interface Loader {
    boolean load(Operand into);
  }

  /** Which types can be compared with each other, and which field holds the value. */
  enum Family {
    NUMBER("a number"),
    FLOAT("a floating-point number"),
    TEXT("text"),
    BYTES("bytes"),
    /** Microseconds, in {@link #number}. */
    TIME("a date or time"),
    BOOLEAN("true or false"),
    LIST("a list"),
    STRUCT("a group"),
    NULL("null");

    final String words;

    Family(String words) {
      this.words = words;
    }
  }

  /** What messages call it. */
  final String name;

  final Family family;

  /** The most digits of a number, and how many of them follow the point. */
  final int precision;

  final int scale;

  final Int128 number = new Int128();
  double real;
  byte[] data = new byte[0];
  int start;
  int length;

  private final Loader loader;

  Operand(String name, Family family, Loader loader) {
    this(name, family, 0, 0, loader);
  }

  Operand(String name, Family family, int precision, int scale, Loader loader) {
    this.name = name;
    this.family = family;
    this.precision = precision;
    this.scale = scale;
    this.loader = loader;
  }

  static Operand of(BigDecimal value) {
    BigDecimal stripped = value.stripTrailingZeros();
    int scale = Math.max(0, stripped.scale());
    long precision = Math.max(0, (long) stripped.precision() - stripped.scale()) + scale;
    if (precision > ColumnType.MAX_PRECISION) {
      throw ZferryException.setup("a number may have at most %d digits", ColumnType.MAX_PRECISION);
    }
    Operand constant =
        new Operand(stripped.toPlainString(), Family.NUMBER, (int) precision, scale, into -> true);
    Int128 unscaled = Int128.of(stripped.setScale(scale).unscaledValue());
    constant.number.set(unscaled.high(), unscaled.low());
    return constant;
  }

  static Operand of(String name, Family family, byte[] bytes) {
    Operand constant = new Operand(name, family, into -> true);
    constant.data = bytes;
    constant.length = bytes.length;
    return constant;
  }

  static Operand of(String name, Family family, long value) {
    Operand constant = new Operand(name, family, into -> true);
    constant.set(value);
    return constant;
  }

  boolean load() {
    return loader.load(this);
  }

  /** Sets a number, and returns true for the loader's convenience. */
  boolean set(long value) {
    number.set(value >> 63, value);
    return true;
  }

  Operand require(Family wanted) {
    if (family != wanted) {
      throw ZferryException.setup(
          "%s is %s, and must be %s here", name, family.words, wanted.words);
    }
    return this;
  }

  /**
   * Compares two loaded values of one family and scale. Text is in the order of its code points.
   */
  int compare(Operand other) {
    return switch (family) {
      case TEXT, BYTES ->
          Arrays.compareUnsigned(
              data, start, start + length, other.data, other.start, other.start + other.length);
      case FLOAT -> real == other.real ? 0 : Double.compare(real, other.real);
      default -> number.compare(other.number);
    };
  }

  /** Whether this text has another at a position. */
  boolean has(Operand part, int at) {
    return at >= 0
        && at + part.length <= length
        && Arrays.equals(
            data,
            start + at,
            start + at + part.length,
            part.data,
            part.start,
            part.start + part.length);
  }
}
