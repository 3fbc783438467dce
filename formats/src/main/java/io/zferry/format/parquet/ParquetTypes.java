package io.zferry.format.parquet;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** The Parquet schema of a table. */
final class ParquetTypes {
  static final int WIDE_DECIMAL_BYTES = 16;

  /** The most digits whose every value fits an int. */
  private static final int INT_DIGITS = 9;

  private ParquetTypes() {}

  static MessageType message(TableSchema schema) {
    return new MessageType("schema", members(schema.columns()));
  }

  private static List<Type> members(List<ColumnSpec> fields) {
    return fields.stream().map(field -> member(field.name(), field.type())).toList();
  }

  private static Type member(String name, ColumnType type) {
    return switch (type.kind()) {
      case INTEGER -> Types.optional(INT64).named(name);
      case DECIMAL ->
          Types.optional(type.precision() <= INT_DIGITS ? INT32 : INT64)
              .as(decimal(type))
              .named(name);
      case WIDE_DECIMAL ->
          Types.optional(FIXED_LEN_BYTE_ARRAY)
              .length(WIDE_DECIMAL_BYTES)
              .as(decimal(type))
              .named(name);
      case BOOLEAN -> Types.optional(BOOLEAN).named(name);
      case DOUBLE -> Types.optional(DOUBLE).named(name);
      case TEXT -> Types.optional(BINARY).as(LogicalTypeAnnotation.stringType()).named(name);
      case BYTES -> Types.optional(BINARY).named(name);
      case DATE -> Types.optional(INT32).as(LogicalTypeAnnotation.dateType()).named(name);
      case TIMESTAMP ->
          Types.optional(INT64)
              .as(LogicalTypeAnnotation.timestampType(false, LogicalTypeAnnotation.TimeUnit.MICROS))
              .named(name);
      case STRUCT -> new GroupType(Type.Repetition.OPTIONAL, name, members(type.fields()));
      case LIST ->
          Types.optionalList()
              .element(new GroupType(Type.Repetition.REQUIRED, "element", members(type.fields())))
              .named(name);
    };
  }

  private static LogicalTypeAnnotation decimal(ColumnType type) {
    return LogicalTypeAnnotation.decimalType(type.scale(), type.precision());
  }
}
