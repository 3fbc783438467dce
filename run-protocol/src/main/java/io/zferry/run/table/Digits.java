package io.zferry.run.table;

import io.zferry.schema.ColumnType;
import java.util.Optional;

/**
 * The numbers that a column can hold.
 *
 * @param whole the digits before the point
 * @param scale the digits after it
 * @param isInteger whether it is a 64-bit integer, which holds only some numbers of 19 digits
 */
public record Digits(int whole, int scale, boolean isInteger) {
  public static final Digits INTEGER = new Digits(19, 0, true);

  public static Digits decimal(int precision, int scale) {
    return new Digits(precision - scale, scale, false);
  }

  /**
   * What a column must become to keep its values and take another's. A decimal whose point has
   * moved has no such type: that is more likely the wrong copybook than a wider field.
   */
  Optional<Digits> widenedFor(Digits data) {
    Digits both = new Digits(Math.max(whole, data.whole), Math.max(scale, data.scale), false);
    boolean fits = isInteger && both.whole + both.scale <= ColumnType.MAX_PRECISION;
    return fits || both.equals(this) || both.equals(data) ? Optional.of(both) : Optional.empty();
  }

  ColumnType type() {
    return ColumnType.decimal(whole + scale, scale);
  }
}
