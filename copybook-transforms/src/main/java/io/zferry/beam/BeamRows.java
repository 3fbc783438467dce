package io.zferry.beam;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.batch.ListColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.StructColumn;
import io.zferry.batch.WideColumn;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * Batches as Beam rows. A row is a view of a copy of its batch, and makes a value's object when it
 * is asked for. Objects that are made beforehand live long enough to cost most of a run in garbage
 * collection.
 */
final class BeamRows {
  private static final long MICROS = 1_000_000;

  private final Schema schema;
  private final List<Field> fields;

  /** Beam holds a row's values as objects. */
  private interface Cells {
    @Nullable Object get(int row);
  }

  private interface Field {
    Cells of(Column column);
  }

  BeamRows(List<ColumnSpec> specs) {
    schema = schema(specs);
    fields = specs.stream().map(spec -> field(spec.type())).toList();
  }

  static Schema schema(List<ColumnSpec> specs) {
    return specs.stream()
        .map(
            spec ->
                Schema.Field.nullable(spec.name(), fieldType(spec.type()))
                    .withDescription(spec.description()))
        .collect(Schema.toSchema());
  }

  private static FieldType fieldType(ColumnType type) {
    return switch (type.kind()) {
      case INTEGER -> FieldType.INT64;
      case DECIMAL, WIDE_DECIMAL -> FieldType.DECIMAL;
      case BOOLEAN -> FieldType.BOOLEAN;
      case DOUBLE -> FieldType.DOUBLE;
      case TEXT -> FieldType.STRING;
      case BYTES -> FieldType.BYTES;
      case DATE -> FieldType.logicalType(SqlTypes.DATE);
      case TIMESTAMP -> FieldType.logicalType(SqlTypes.DATETIME);
      case STRUCT -> FieldType.row(schema(type.fields()));
      case LIST -> FieldType.array(FieldType.row(schema(type.fields())));
    };
  }

  /** Each copies what it needs, since the decoder reuses its columns. */
  private static Field field(ColumnType type) {
    int scale = type.scale();
    return switch (type.kind()) {
      case INTEGER -> numbers(value -> value);
      case DECIMAL -> numbers(value -> BigDecimal.valueOf(value, scale));
      case WIDE_DECIMAL -> column -> decimals((WideColumn) column, scale);
      case BOOLEAN -> numbers(value -> value != 0);
      case DOUBLE -> BeamRows::doubles;
      case TEXT -> column -> ((BytesColumn) column).copy()::text;
      case BYTES -> column -> ((BytesColumn) column).copy()::bytes;
      case DATE -> numbers(LocalDate::ofEpochDay);
      case TIMESTAMP ->
          numbers(
              micros ->
                  LocalDateTime.ofEpochSecond(
                      Math.floorDiv(micros, MICROS),
                      (int) Math.floorMod(micros, MICROS) * 1000,
                      ZoneOffset.UTC));
      case STRUCT -> new BeamRows(type.fields())::structs;
      case LIST -> new BeamRows(type.fields())::lists;
    };
  }

  private static Field numbers(LongFunction<Object> value) {
    return column -> {
      long[] values = Arrays.copyOf(((LongColumn) column).values(), column.size());
      return row -> value.apply(values[row]);
    };
  }

  private static Cells doubles(Column column) {
    double[] values = Arrays.copyOf(((DoubleColumn) column).values(), column.size());
    return row -> values[row];
  }

  private static Cells decimals(WideColumn column, int scale) {
    long[] high = Arrays.copyOf(column.high(), column.size());
    long[] low = Arrays.copyOf(column.low(), column.size());
    return row ->
        high[row] == low[row] >> 63
            ? BigDecimal.valueOf(low[row], scale)
            : new BigDecimal(WideColumn.join(high[row], low[row]), scale);
  }

  private Cells structs(Column column) {
    StructColumn struct = (StructColumn) column;
    IntFunction<Row> present = of(struct.present());
    int[] ranks = new int[struct.size()];
    for (int row = 1; row < ranks.length; row++) {
      ranks[row] = ranks[row - 1] + (struct.isNull(row - 1) ? 0 : 1);
    }
    return row -> present.apply(ranks[row]);
  }

  private Cells lists(Column column) {
    ListColumn list = (ListColumn) column;
    IntFunction<Row> items = of(list.items());
    int[] offsets = Arrays.copyOf(list.offsets(), list.size() + 1);
    return row -> {
      List<Row> own = new ArrayList<>(offsets[row + 1] - offsets[row]);
      for (int item = offsets[row]; item < offsets[row + 1]; item++) {
        own.add(items.apply(item));
      }
      return own;
    };
  }

  /** The rows of a batch, or of a struct with no NULLs, by their numbers. */
  IntFunction<Row> of(StructColumn batch) {
    Cells[] columns = new Cells[fields.size()];
    Arrays.setAll(columns, i -> cells(fields.get(i), batch.fields().get(i)));
    return row -> Row.withSchema(schema).attachValues(new Values(columns, row));
  }

  private static Cells cells(Field field, Column column) {
    if (column.nullCount() == column.size()) {
      return row -> null;
    }
    Cells values = field.of(column);
    if (column.nullCount() == 0) {
      return values;
    }
    boolean[] nulls = Arrays.copyOf(column.nulls(), column.size());
    return row -> nulls[row] ? null : values.get(row);
  }

  /** One row's values. Java serialization writes them alone, as a plain list. */
  private static final class Values extends AbstractList<@Nullable Object>
      implements RandomAccess, Serializable {
    private static final long serialVersionUID = 1L;

    private final transient Cells[] columns;
    private final int row;

    Values(Cells[] columns, int row) {
      this.columns = columns;
      this.row = row;
    }

    @Override
    public @Nullable Object get(int field) {
      return columns[field].get(row);
    }

    @Override
    public int size() {
      return columns.length;
    }

    private Object writeReplace() {
      return new ArrayList<>(this);
    }
  }
}
