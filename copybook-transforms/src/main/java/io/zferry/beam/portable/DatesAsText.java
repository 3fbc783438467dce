package io.zferry.beam.portable;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;

/**
 * Makes dates and timestamps ISO 8601 text. Beam's Python SDK does not know Java's types for them,
 * and refuses a whole schema that has one.
 */
final class DatesAsText extends PTransform<PCollection<Row>, PCollection<Row>> {
  private static final long serialVersionUID = 1L;

  @Override
  public PCollection<Row> expand(PCollection<Row> rows) {
    Schema schema = schema(rows.getSchema());
    return rows.apply(MapElements.into(TypeDescriptors.rows()).via(row -> row(row, schema)))
        .setRowSchema(schema);
  }

  /** The rows themselves, if they have no date. */
  static PCollection<Row> of(PCollection<Row> rows) {
    return schema(rows.getSchema()).equals(rows.getSchema()) ? rows : rows.apply(new DatesAsText());
  }

  private static Schema schema(Schema typed) {
    return typed.getFields().stream()
        .map(field -> field.withType(type(field.getType())))
        .collect(Schema.toSchema());
  }

  private static FieldType type(FieldType typed) {
    FieldType portable =
        switch (typed.getTypeName()) {
          case LOGICAL_TYPE -> FieldType.STRING;
          case ROW -> FieldType.row(schema(requireNonNull(typed.getRowSchema())));
          case ARRAY -> FieldType.array(type(requireNonNull(typed.getCollectionElementType())));
          default -> typed;
        };
    return portable.withNullable(typed.getNullable());
  }

  private static Row row(Row typed, Schema schema) {
    List<@Nullable Object> values = new ArrayList<>(schema.getFieldCount());
    for (int i = 0; i < schema.getFieldCount(); i++) {
      values.add(value(typed.getValue(i), schema.getField(i).getType()));
    }
    return Row.withSchema(schema).attachValues(values);
  }

  private static @Nullable Object value(@Nullable Object typed, FieldType type) {
    if (typed instanceof Row row) {
      return row(row, requireNonNull(type.getRowSchema()));
    } else if (typed instanceof Collection<?> items) {
      FieldType itemType = requireNonNull(type.getCollectionElementType());
      return items.stream().map(item -> value(item, itemType)).toList();
    } else if (typed instanceof LocalDateTime time) {
      return time.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }
    return typed instanceof LocalDate date ? date.toString() : typed;
  }
}
