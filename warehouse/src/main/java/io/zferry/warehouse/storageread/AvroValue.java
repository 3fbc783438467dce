package io.zferry.warehouse.storageread;

import io.zferry.batch.ColumnBuilder;
import io.zferry.convert.Converters;
import io.zferry.error.ZferryException;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;

/** The column that one of BigQuery's Avro types fills, and how its values are read. */
record AvroValue(ColumnType type, Reader reader) {
  interface Reader {
    void read(Decoder in, ColumnBuilder into) throws IOException;
  }

  static AvroValue of(Schema schema) {
    String logical = Objects.toString(schema.getProp("logicalType"), "");
    return switch (schema.getType()) {
      case UNION -> nullable(schema.getTypes());
      case RECORD -> struct(schema.getFields());
      case ARRAY -> list(of(schema.getElementType()));
      case BOOLEAN ->
          new AvroValue(ColumnType.BOOLEAN, (in, into) -> into.addLong(in.readBoolean() ? 1 : 0));
      case DOUBLE ->
          new AvroValue(ColumnType.DOUBLE, (in, into) -> into.addDouble(in.readDouble()));
      case STRING -> new AvroValue(ColumnType.TEXT, (in, into) -> into.addBytes(bytes(in)));
      case BYTES ->
          logical.equals("decimal")
              ? decimal(schema)
              : new AvroValue(ColumnType.BYTES, (in, into) -> into.addBytes(bytes(in)));
      case INT, LONG -> whole(logical);
      default ->
          throw ZferryException.setup(
              "Cannot export a column of BigQuery's type " + schema + ". Cast it in the query.");
    };
  }

  private static byte[] bytes(Decoder in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFixed(bytes);
    return bytes;
  }

  private static AvroValue whole(String logical) {
    Reader plain = (in, into) -> into.addLong(in.readLong());
    return switch (logical) {
      case "date" -> new AvroValue(ColumnType.DATE, plain);
      case "timestamp-micros" -> new AvroValue(ColumnType.TIMESTAMP, plain);
      case "time-micros" ->
          new AvroValue(
              ColumnType.TEXT,
              (in, into) ->
                  into.addText(
                      LocalTime.ofNanoOfDay(1000 * in.readLong())
                          .format(DateTimeFormatter.ISO_LOCAL_TIME)));
      default -> new AvroValue(ColumnType.INTEGER, plain);
    };
  }

  /** BIGNUMERIC is wider than any column, so it goes as its digits. */
  private static AvroValue decimal(Schema schema) {
    int precision = (Integer) schema.getObjectProp("precision");
    int scale = (Integer) Objects.requireNonNullElse(schema.getObjectProp("scale"), 0);
    return precision <= ColumnType.MAX_PRECISION
        ? new AvroValue(
            ColumnType.decimal(precision, scale),
            (in, into) -> {
              byte[] unscaled = bytes(in);
              into.addUnscaled(unscaled, 0, unscaled.length);
            })
        : new AvroValue(
            Converters.NUMBER_TEXT,
            (in, into) ->
                into.addText(
                    new BigDecimal(new BigInteger(bytes(in)), scale)
                        .stripTrailingZeros()
                        .toPlainString()));
  }

  private static AvroValue nullable(List<Schema> branches) {
    int absent = branches.get(0).getType() == Schema.Type.NULL ? 0 : 1;
    AvroValue value = of(branches.get(1 - absent));
    return new AvroValue(
        value.type,
        (in, into) -> {
          if (in.readIndex() == absent) {
            into.addNull();
          } else {
            value.reader.read(in, into);
          }
        });
  }

  private static AvroValue struct(List<Schema.Field> fields) {
    List<AvroValue> members = fields.stream().map(field -> of(field.schema())).toList();
    return new AvroValue(
        ColumnType.struct(
            fields.stream()
                .map(field -> new ColumnSpec(name(field), members.get(field.pos()).type, ""))
                .toList()),
        (in, into) -> {
          for (int i = 0; i < members.size(); i++) {
            members.get(i).reader.read(in, into.members().get(i));
          }
          into.endStruct();
        });
  }

  /** A name that Avro does not allow is replaced, and kept in this property. */
  private static String name(Schema.Field field) {
    return Objects.requireNonNullElse(field.getProp("displayName"), field.name());
  }

  private static AvroValue list(AvroValue item) {
    boolean structs = item.type.kind() == ColumnType.Kind.STRUCT;
    return new AvroValue(
        Converters.listOf(item.type),
        (in, into) -> {
          for (long count = in.readArrayStart(); count > 0; count = in.arrayNext()) {
            for (long i = 0; i < count; i++) {
              item.reader.read(in, structs ? into : into.members().get(0));
              if (!structs) {
                into.endStruct();
              }
            }
          }
          into.endList();
        });
  }
}
