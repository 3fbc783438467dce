package io.zferry.database.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows through any driver. The query selects the parts' source columns, each once and in order. */
final class JdbcRows implements Rows {
  private final Cells cells;
  private final ResultSet result;
  private final List<ColumnFiller> fillers;
  private final int[] indexes;
  private final List<SourceColumn> columns;
  private final String name;

  JdbcRows(Cells cells, String name, List<ColumnFiller> fillers) {
    this.name = name;
    this.cells = cells;
    this.fillers = fillers;
    result = cells.result();
    columns = fillers.stream().map(filler -> filler.part.source()).distinct().toList();
    indexes =
        fillers.stream().mapToInt(filler -> 1 + columns.indexOf(filler.part.source())).toArray();
  }

  @Override
  public int read(int row, List<BadRow> bad) throws SQLException {
    if (!cells.next(name)) {
      return END;
    }
    int bytes = 0;
    for (int i = 0; i < indexes.length; i++) {
      ColumnFiller filler = fillers.get(i);
      try {
        bytes += Long.BYTES + put(filler, indexes[i], row);
        if (result.wasNull()) {
          filler.column.setNull(row);
        }
      } catch (BadValue value) {
        filler.column.setNull(row);
        bad.add(new BadRow(row, value));
      }
    }
    List<BadValue> warned = cells.warned(columns);
    if (!warned.isEmpty()) {
      discard(warned, row, bad);
    }
    return bytes;
  }

  /** What a getter gave with a warning is not the value. */
  private void discard(List<BadValue> warned, int row, List<BadRow> bad) {
    for (BadValue value : warned) {
      fillers.stream()
          .filter(
              filler -> filler.part.source().equals(value.column()) && !filler.column.isNull(row))
          .forEach(filler -> filler.column.setNull(row));
      bad.add(new BadRow(row, value));
    }
  }

  /** Returns the length of text or bytes. */
  private int put(ColumnFiller filler, int index, int row) throws SQLException {
    SourceColumn source = filler.part.source();
    switch (source.family()) {
      case BOOLEAN -> filler.number(row, result.getBoolean(index) ? 1 : 0);
      case INTEGER -> filler.number(row, result.getLong(index));
      case REAL -> filler.floating(row, result.getFloat(index));
      case DOUBLE -> filler.floating(row, result.getDouble(index));
      case DECIMAL ->
          filler.decimal(row, Objects.requireNonNullElse(result.getObject(index), BigDecimal.ZERO));
      case DATE -> {
        long day =
            Objects.requireNonNullElse(cells.date(source, index), LocalDate.EPOCH).toEpochDay();
        filler.dated(row, day, day);
      }
      case TIMESTAMP, INSTANT, OFFSET_TIMESTAMP ->
          timestamp(filler, row, cells.timestamp(source, index));
      case BYTES -> {
        return slice(filler, row, result.getBytes(index));
      }
      case TEXT, SPELT -> {
        String text = cells.text(source, index);
        return slice(filler, row, text == null ? null : text.getBytes(UTF_8));
      }
    }
    return 0;
  }

  private static void timestamp(ColumnFiller filler, int row, @Nullable OffsetDateTime time) {
    if (time != null) {
      long seconds = time.toEpochSecond();
      filler.dated(
          row,
          Math.floorDiv(seconds, 86_400),
          switch (filler.part.aspect()) {
            case VALUE -> seconds * 1_000_000 + time.getNano() / 1000;
            case NANOSECONDS -> time.getNano() % 1000;
            case OFFSET -> time.getOffset().getTotalSeconds();
          });
    }
  }

  private static int slice(ColumnFiller filler, int row, byte @Nullable [] value) {
    if (value == null) {
      return 0;
    }
    filler.slice(row, value, 0, value.length);
    return value.length;
  }

  @Override
  public void expect(int rows) throws SQLException {
    result.setFetchSize(rows);
  }

  @Override
  public void close() throws SQLException {
    cells.close();
  }
}
