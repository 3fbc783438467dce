package io.zferry.beam;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.ColumnBuilder;
import io.zferry.convert.Converters;
import io.zferry.error.ZferryException;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.LogicalType;
import org.apache.beam.sdk.schemas.logicaltypes.EnumerationType;
import org.apache.beam.sdk.schemas.logicaltypes.OneOfType;
import org.apache.beam.sdk.schemas.logicaltypes.PassThroughLogicalType;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * The column that one of Beam's types fills, and how its values are added. Decimals have no fixed
 * scale, and times may be finer than a column's, so both go as text.
 */
record BeamValue(ColumnType type, Adder adder) {
  /** Beam holds a row's values as objects. */
  interface Adder {
    void add(Object value, ColumnBuilder into);
  }

  /** The value of a whole row. */
  static BeamValue of(Schema schema) {
    BeamValue[] members =
        schema.getFields().stream()
            .map(field -> of(field.getType(), field.getName()))
            .toArray(BeamValue[]::new);
    return new BeamValue(
        ColumnType.struct(
            IntStream.range(0, members.length)
                .mapToObj(i -> new ColumnSpec(schema.nameOf(i), members[i].type, ""))
                .toList()),
        (value, into) -> {
          List<ColumnBuilder> columns = into.members();
          for (int i = 0; i < members.length; i++) {
            members[i].add(((Row) value).getValue(i), columns.get(i));
          }
          into.endStruct();
        });
  }

  void add(@Nullable Object value, ColumnBuilder into) {
    if (value == null) {
      into.addNull();
    } else {
      adder.add(value, into);
    }
  }

  private static BeamValue of(FieldType type, String name) {
    return switch (type.getTypeName()) {
      case BYTE, INT16, INT32, INT64 ->
          new BeamValue(
              ColumnType.INTEGER, (value, into) -> into.addLong(((Number) value).longValue()));
      case FLOAT, DOUBLE ->
          new BeamValue(
              ColumnType.DOUBLE, (value, into) -> into.addDouble(((Number) value).doubleValue()));
      case BOOLEAN ->
          new BeamValue(ColumnType.BOOLEAN, (value, into) -> into.addLong((Boolean) value ? 1 : 0));
      case BYTES -> new BeamValue(ColumnType.BYTES, (value, into) -> into.addBytes((byte[]) value));
      case STRING, DATETIME ->
          new BeamValue(ColumnType.TEXT, (value, into) -> into.addText(value.toString()));
      case DECIMAL ->
          new BeamValue(
              Converters.NUMBER_TEXT,
              (value, into) -> into.addText(((BigDecimal) value).toPlainString()));
      case LOGICAL_TYPE -> logical(requireNonNull(type.getLogicalType()), name);
      case ROW -> of(requireNonNull(type.getRowSchema()));
      case ARRAY, ITERABLE -> list(of(requireNonNull(type.getCollectionElementType()), name));
      case MAP -> throw unsupported(name, "map");
    };
  }

  private static BeamValue logical(LogicalType<?, ?> type, String name) {
    if (type instanceof PassThroughLogicalType) {
      return of(type.getBaseType(), name);
    } else if (type instanceof OneOfType) {
      throw unsupported(name, "union");
    } else if (type instanceof EnumerationType names) {
      return new BeamValue(
          ColumnType.TEXT,
          (value, into) -> into.addText(names.toString((EnumerationType.Value) value)));
    } else if (type.getIdentifier().equals(SqlTypes.DATE.getIdentifier())) {
      return new BeamValue(
          ColumnType.DATE, (value, into) -> into.addLong(((LocalDate) value).toEpochDay()));
    }
    return new BeamValue(ColumnType.TEXT, (value, into) -> into.addText(spell(value)));
  }

  /** A time's own text leaves out seconds that are zero. */
  private static String spell(Object value) {
    if (value instanceof LocalDateTime time) {
      return time.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }
    return value instanceof LocalTime time
        ? time.format(DateTimeFormatter.ISO_LOCAL_TIME)
        : value.toString();
  }

  private static BeamValue list(BeamValue item) {
    boolean structs = item.type.kind() == ColumnType.Kind.STRUCT;
    return new BeamValue(
        Converters.listOf(item.type),
        (items, into) -> {
          for (Object value : (Iterable<?>) items) {
            if (structs && value != null) {
              item.add(value, into);
            } else {
              item.add(value, into.members().get(0));
              into.endStruct();
            }
          }
          into.endList();
        });
  }

  private static ZferryException unsupported(String name, String type) {
    return ZferryException.setup(
        "the column %s is a %s, which cannot be written to a COBOL field", name, type);
  }
}
