package io.zferry.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.batch.ListColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.StructColumn;
import io.zferry.batch.WideColumn;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Makes batches of plain Java values. A struct is a list of its members' values. */
final class Batches {
  private Batches() {}

  static StructColumn of(TableSchema schema, List<?> rows) {
    return struct(schema.columns(), rows);
  }

  static Column column(ColumnType type, List<?> values) {
    return switch (type.kind()) {
      case INTEGER, BOOLEAN, DECIMAL, DATE, TIMESTAMP -> {
        LongColumn column = new LongColumn();
        yield fill(column, values, (value, row) -> column.values()[row] = number(value));
      }
      case WIDE_DECIMAL -> {
        WideColumn column = new WideColumn();
        yield fill(
            column,
            values,
            (value, row) -> {
              BigInteger unscaled = ((BigDecimal) value).unscaledValue();
              column.high()[row] = unscaled.shiftRight(64).longValue();
              column.low()[row] = unscaled.longValue();
            });
      }
      case DOUBLE -> {
        DoubleColumn column = new DoubleColumn();
        yield fill(column, values, (value, row) -> column.values()[row] = (Double) value);
      }
      case TEXT, BYTES -> bytes(values);
      case STRUCT -> struct(type.fields(), values);
      case LIST -> list(type.fields(), values);
    };
  }

  private static long number(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.unscaledValue().longValueExact();
    }
    if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    if (value instanceof LocalDate date) {
      return date.toEpochDay();
    }
    if (value instanceof LocalDateTime time) {
      return time.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + time.getNano() / 1000;
    }
    return (Long) value;
  }

  /** Leaves stray bytes between the values, as a decoder does. */
  private static BytesColumn bytes(List<?> values) {
    BytesColumn column = new BytesColumn();
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    fill(
        column,
        values,
        (value, row) -> {
          byte[] bytes =
              value instanceof String text ? text.getBytes(UTF_8) : ((ByteBuffer) value).array();
          column.starts()[row] = data.size();
          column.lengths()[row] = bytes.length;
          data.writeBytes(bytes);
          data.write(row);
        });
    System.arraycopy(data.toByteArray(), 0, column.reserve(data.size()), 0, data.size());
    return column;
  }

  private static StructColumn struct(List<ColumnSpec> fields, List<?> values) {
    List<Column> members = new ArrayList<>();
    for (ColumnSpec field : fields) {
      int index = members.size();
      members.add(
          column(
              field.type(),
              values.stream()
                  .map(row -> row == null ? null : ((List<?>) row).get(index))
                  .toList()));
    }
    return fill(new StructColumn(members, values.size()), values, (value, row) -> {});
  }

  private static ListColumn list(List<ColumnSpec> fields, List<?> values) {
    int[] offsets = new int[values.size() + 1];
    List<Object> items = new ArrayList<>();
    for (int row = 0; row < values.size(); row++) {
      if (values.get(row) != null) {
        items.addAll((List<?>) values.get(row));
      }
      offsets[row + 1] = items.size();
    }
    return fill(
        new ListColumn(offsets, struct(fields, items), values.size()), values, (value, row) -> {});
  }

  private static <C extends Column> C fill(C column, List<?> values, ObjIntConsumer<Object> set) {
    column.reset(values.size());
    for (int row = 0; row < values.size(); row++) {
      if (values.get(row) == null) {
        column.setNull(row);
      } else {
        set.accept(values.get(row), row);
      }
    }
    return column;
  }
}
