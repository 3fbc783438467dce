package io.zferry.stats;

import io.zferry.batch.LongColumn;
import io.zferry.schema.ColumnType;
import io.zferry.text.CellText;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The least and greatest of a column's values that are not NULL. Each is an integer that sorts as
 * the values do: an unscaled number, a day, a microsecond, a {@link #key} of a double, or the
 * length of a text, of bytes or of a list.
 */
public record Bounds(BigInteger least, BigInteger greatest) {
  /** The bounds of some values, or null if they never moved from their crossed starting places. */
  static @Nullable Bounds of(long least, long greatest) {
    return least > greatest
        ? null
        : new Bounds(BigInteger.valueOf(least), BigInteger.valueOf(greatest));
  }

  static @Nullable Bounds around(@Nullable Bounds one, @Nullable Bounds other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    return new Bounds(one.least.min(other.least), one.greatest.max(other.greatest));
  }

  /** Turns a double's bits into a long that sorts as the double does, and back again. */
  static long key(long bits) {
    return bits ^ (bits >> 63) >>> 1;
  }

  /** Whether a type's bounds are lengths, which give nothing of the values away. */
  public static boolean areLengths(ColumnType type) {
    return switch (type.kind()) {
      case TEXT, BYTES, LIST, STRUCT -> true;
      case INTEGER, DECIMAL, WIDE_DECIMAL, BOOLEAN, DOUBLE, DATE, TIMESTAMP -> false;
    };
  }

  /** Spells a bound that is no length, as CSV spells the value. */
  public static String spell(ColumnType type, BigInteger bound) {
    if (type.isExactNumber()) {
      return new BigDecimal(bound, type.scale()).toPlainString();
    }
    if (type.kind() == ColumnType.Kind.DOUBLE) {
      return Double.toString(Double.longBitsToDouble(key(bound.longValueExact())));
    }
    LongColumn cell = new LongColumn();
    cell.reset(1);
    cell.values()[0] = bound.longValueExact();
    return CellText.of(type, cell, 0);
  }
}
