package io.zferry.filter;

import io.zferry.codec.Int128;
import io.zferry.error.ZferryException;
import io.zferry.filter.Operand.Family;
import io.zferry.options.ReadOption;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import java.util.function.Consumer;

/** Exact arithmetic. The digits of each result are known beforehand, so none can overflow. */
final class Arithmetic {
  static final int LONG_DIGITS = 19;

  private Arithmetic() {}

  /** {@code operator} is one of + - * / %. */
  static Operand apply(char operator, Operand left, Operand right) {
    String name = left.name + " " + operator + " " + right.name;
    if (left.family == Family.FLOAT || right.family == Family.FLOAT) {
      throw ZferryException.setup("%s: arithmetic needs exact numbers", name);
    }
    left.require(Family.NUMBER);
    right.require(Family.NUMBER);
    return switch (operator) {
      case '+' -> sum(name, left, right);
      case '-' -> sum(name, left, negated(right));
      case '*' -> product(name, left, right);
      default -> quotient(name, left, right, operator == '%');
    };
  }

  static Operand negated(Operand value) {
    return product(
        "-" + value.name,
        value.require(Family.NUMBER),
        Operand.of(BigDecimal.ONE.negate()),
        value.precision,
        value.scale);
  }

  /** The same number with more digits after its point. */
  static Operand scaled(Operand value, int scale) {
    int more = scale - value.scale;
    return more <= 0
        ? value
        : product(
            value.name,
            value,
            Operand.of(BigDecimal.TEN.pow(Math.min(more, ColumnType.MAX_PRECISION - 1))),
            value.precision + more,
            scale);
  }

  private static Operand product(String name, Operand left, Operand right) {
    return product(name, left, right, left.precision + right.precision, left.scale + right.scale);
  }

  private static Operand product(
      String name, Operand left, Operand right, int precision, int scale) {
    return binary(
        name, left, right, precision, scale, into -> into.setProduct(left.number, right.number));
  }

  private static Operand sum(String name, Operand one, Operand other) {
    Operand left = scaled(one, other.scale);
    Operand right = scaled(other, one.scale);
    return binary(
        name,
        left,
        right,
        Math.max(left.precision, right.precision) + 1,
        left.scale,
        into -> into.setSum(left.number, right.number));
  }

  /** As in CEL, the quotient of whole numbers drops its fraction. */
  private static Operand quotient(String name, Operand left, Operand right, boolean isRemainder) {
    if (left.scale > 0 || right.scale > 0) {
      throw ZferryException.setup(
          "%s: only whole numbers can be divided exactly. Multiply the other side instead", name);
    }
    return binary(
        name,
        left,
        right,
        left.precision,
        0,
        into -> {
          if (!left.number.fitsLong() || !right.number.fitsLong() || right.number.low() == 0) {
            throw ZferryException.data(
                "%s: %s divides by zero, or has a number of more than 18 digits.",
                ReadOption.WHERE, name);
          }
          long result =
              isRemainder
                  ? left.number.low() % right.number.low()
                  : left.number.low() / right.number.low();
          into.set(result >> 63, result);
        });
  }

  private static Operand binary(
      String name,
      Operand left,
      Operand right,
      int precision,
      int scale,
      Consumer<Int128> compute) {
    if (precision > ColumnType.MAX_PRECISION) {
      throw ZferryException.setup(
          "%s needs more than %d digits here", name, ColumnType.MAX_PRECISION);
    }
    return new Operand(
        name,
        Family.NUMBER,
        precision,
        scale,
        into -> {
          boolean known = left.load() && right.load();
          if (known) {
            compute.accept(into.number);
          }
          return known;
        });
  }

  /** The nearest floating-point number, for a number of up to 15 digits, and a near one beyond. */
  static Operand floating(Operand value) {
    if (value.family != Family.NUMBER) {
      return value;
    }
    double divisor = BigDecimal.TEN.pow(value.scale).doubleValue();
    return new Operand(
        value.name,
        Family.FLOAT,
        into -> {
          boolean known = value.load();
          Int128 number = value.number;
          into.real =
              (number.fitsLong()
                      ? number.low()
                      : number.high() * 0x1p64 + (number.low() >>> 1) * 2.0)
                  / divisor;
          return known;
        });
  }
}
