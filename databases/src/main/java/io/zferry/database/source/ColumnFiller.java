package io.zferry.database.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.WideColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;

/** Puts values in one column of a batch, and refuses those that its type cannot hold. */
final class ColumnFiller {
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  final ColumnPart part;
  final Column column;
  private int bytes;

  ColumnFiller(ColumnPart part) {
    this.part = part;
    column = part.newColumn();
  }

  void reset(int rows) {
    column.reset(rows);
    bytes = 0;
  }

  void number(int row, long value) {
    ((LongColumn) column).values()[row] = value;
  }

  void floating(int row, double value) {
    ((DoubleColumn) column).values()[row] = value;
  }

  /** A driver gives a Double for NaN. */
  void decimal(int row, Object value) {
    if (value instanceof Double special) {
      throw unsupported(special + ", which a decimal cannot store");
    }
    BigDecimal exact = value instanceof BigDecimal given ? given : new BigDecimal(value.toString());
    BigDecimal unscaled = exact.movePointRight(part.source().scale());
    if (unscaled.scale() > 0 && unscaled.stripTrailingZeros().scale() > 0
        || unscaled.precision() - unscaled.scale() > part.source().length()) {
      throw unsupported("more digits than its type declares");
    }
    BigInteger whole = unscaled.toBigInteger();
    unscaled(row, whole.shiftRight(Long.SIZE).longValue(), whole.longValue());
  }

  /** Puts the halves of a decimal that its type is known to hold. */
  void unscaled(int row, long high, long low) {
    if (column instanceof WideColumn wide) {
      wide.high()[row] = high;
      wide.low()[row] = low;
    } else {
      number(row, low);
    }
  }

  /** Puts a date, or a timestamp or its rest, that lies on some day since 1970. */
  void dated(int row, long day, long value) {
    if (day < FIRST_DAY || day > LAST_DAY) {
      throw unsupported("infinity, or a time outside the years 1 to 9999");
    }
    number(row, value);
  }

  void text(int row, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    slice(row, utf8, 0, utf8.length);
  }

  void slice(int row, byte[] from, int start, int length) {
    BytesColumn slices = (BytesColumn) column;
    System.arraycopy(from, start, slices.reserve(bytes + length), bytes, length);
    slices.starts()[row] = bytes;
    slices.lengths()[row] = length;
    bytes += length;
  }

  private BadValue unsupported(String what) {
    return BadValue.unsupported(part.source(), what);
  }
}
