package io.zferry.filter;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.batch.ListColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.StructColumn;
import io.zferry.batch.WideColumn;
import io.zferry.filter.Operand.Family;
import io.zferry.schema.ColumnPath;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.util.function.BooleanSupplier;

/** Finds one column's value in a cursor's row. */
final class ColumnAccess {
  private static final long DAY_MICROS = 86_400_000_000L;

  private final RowCursor cursor;
  private final ColumnPath path;
  private final int[] steps;
  private Column column;
  private int row;

  /** {@code path} has no steps where this record type lacks the column, which is then NULL. */
  ColumnAccess(RowCursor cursor, ColumnPath path) {
    this.cursor = cursor;
    this.path = path;
    steps = path.steps().stream().mapToInt(Integer::intValue).toArray();
    column = cursor.rows;
  }

  ColumnSpec spec() {
    return path.spec();
  }

  /** Moves to the value, and says whether it is there. */
  private boolean find() {
    column = cursor.rows;
    row = cursor.row;
    for (int step : steps) {
      StructColumn struct = (StructColumn) column;
      row = struct.storedRow(row);
      column = struct.storedFields().get(step);
      if (column.isNull(row)) {
        return false;
      }
    }
    return steps.length > 0;
  }

  Operand operand() {
    ColumnType type = spec().type();
    String name = spec().name();
    Operand.Loader longs = into -> find() && into.set(((LongColumn) column).values()[row]);
    return switch (type.kind()) {
      case INTEGER -> new Operand(name, Family.NUMBER, Arithmetic.LONG_DIGITS, 0, longs);
      case DECIMAL -> new Operand(name, Family.NUMBER, type.precision(), type.scale(), longs);
      case WIDE_DECIMAL ->
          new Operand(name, Family.NUMBER, type.precision(), type.scale(), this::loadWide);
      case BOOLEAN -> new Operand(name, Family.BOOLEAN, longs);
      case TIMESTAMP -> new Operand(name, Family.TIME, longs);
      case DATE ->
          new Operand(
              name,
              Family.TIME,
              into -> find() && into.set(((LongColumn) column).values()[row] * DAY_MICROS));
      case DOUBLE -> new Operand(name, Family.FLOAT, this::loadDouble);
      case TEXT -> new Operand(name, Family.TEXT, this::loadBytes);
      case BYTES -> new Operand(name, Family.BYTES, this::loadBytes);
      case LIST ->
          new Operand(
              name, Family.LIST, into -> find() && into.set(((ListColumn) column).length(row)));
      case STRUCT -> new Operand(name, Family.STRUCT, into -> find());
    };
  }

  private boolean loadWide(Operand into) {
    if (!find()) {
      return false;
    }
    into.number.set(((WideColumn) column).high()[row], ((WideColumn) column).low()[row]);
    return true;
  }

  private boolean loadDouble(Operand into) {
    if (!find()) {
      return false;
    }
    into.real = ((DoubleColumn) column).values()[row];
    return true;
  }

  private boolean loadBytes(Operand into) {
    if (!find()) {
      return false;
    }
    BytesColumn values = (BytesColumn) column;
    into.data = values.data();
    into.start = values.starts()[row];
    into.length = values.lengths()[row];
    return true;
  }

  /** Whether a test has this result for any item of the list. It moves {@code item} over them. */
  boolean anyItem(RowCursor item, BooleanSupplier test, boolean result) {
    if (!find()) {
      return false;
    }
    ListColumn list = (ListColumn) column;
    item.rows = list.items();
    for (item.row = list.offsets()[row]; item.row < list.offsets()[row + 1]; item.row++) {
      if (test.getAsBoolean() == result) {
        return true;
      }
    }
    return false;
  }
}
