package io.zferry.database.copy;

import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.sink.Cell;
import io.zferry.database.source.Cells;
import io.zferry.database.source.SourceColumn;
import io.zferry.database.source.SourceColumn.Family;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one column's values from a result, for a column that is known not to round them. */
record ColumnReader(
    Cells cells, SourceColumn from, SqlDialect dialect, SourceColumn to, int index) {
  /** The present row's value. */
  Cell read() throws SQLException {
    ResultSet result = cells.result();
    Cell cell =
        switch (from.family()) {
          case BOOLEAN ->
              to.family() == Family.INTEGER
                  ? new Cell.Whole(result.getBoolean(index) ? 1 : 0)
                  : new Cell.Truth(result.getBoolean(index));
          case INTEGER -> new Cell.Whole(result.getLong(index));
          case DECIMAL -> cell(result.getObject(index), this::decimal);
          case REAL ->
              to.family() == Family.REAL
                  ? new Cell.Native(result.getFloat(index))
                  : new Cell.Floating(result.getFloat(index));
          case DOUBLE -> new Cell.Floating(result.getDouble(index));
          case DATE -> cell(cells.date(from, index), Cell.Date::new);
          case TIMESTAMP, INSTANT, OFFSET_TIMESTAMP ->
              cell(cells.timestamp(from, index), this::timestamp);
          case BYTES ->
              cell(result.getBytes(index), bytes -> new Cell.Bytes(ByteBuffer.wrap(bytes)));
          case TEXT -> cell(cells.text(from, index), Cell.Text::new);
          // H2 would take the text of a JSON value or an array for one string inside it.
          case SPELT ->
              dialect == SqlDialect.H2
                      && cells.dialect() == dialect
                      && to.typeName().matches("JSON|.*ARRAY")
                  ? cell(result.getObject(index), Cell.Native::new)
                  : cell(cells.text(from, index), Cell.Text::new);
        };
    return result.wasNull() ? new Cell.Null(to.jdbcType()) : cell;
  }

  private <T> Cell cell(@Nullable T value, Function<T, Cell> wrapping) {
    return value == null ? new Cell.Null(to.jdbcType()) : wrapping.apply(value);
  }

  /** A driver gives a Double for NaN. */
  private Cell decimal(Object number) {
    if (number instanceof BigDecimal exact) {
      return to.family() == Family.TEXT
          ? new Cell.Text(exact.toPlainString())
          : new Cell.Exact(exact);
    }
    return new Cell.Native(number);
  }

  private Cell timestamp(OffsetDateTime time) {
    if (to.family() != Family.TEXT) {
      return new Cell.Timestamp(time, to.isZoned());
    }
    return new Cell.Text(
        (from.isZoned()
                ? DateTimeFormatter.ISO_OFFSET_DATE_TIME
                : DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .format(time));
  }
}
