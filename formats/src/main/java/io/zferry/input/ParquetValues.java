package io.zferry.input;

import io.zferry.batch.ColumnBuilder;
import io.zferry.convert.Converters;
import io.zferry.schema.ColumnType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.UUID;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** The column that one of Parquet's plain types fills, and how its values are read. */
final class ParquetValues {
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;
  private static final int INT96_BYTES = 12;

  private final RowFile file;
  private final PrimitiveType field;
  private final @Nullable LogicalTypeAnnotation logical;
  private final ColumnType type;
  private final boolean unsigned;

  /** Whether a whole number is the column's value as it stands. */
  private final boolean plain;

  ParquetValues(PrimitiveType field, RowFile file) {
    this.file = file;
    this.field = field;
    logical = field.getLogicalTypeAnnotation();
    unsigned = logical instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
    type = findType();
    plain = !unsigned && (type.isExactNumber() || type.kind() == ColumnType.Kind.DATE);
  }

  ColumnType type() {
    return type;
  }

  private ColumnType findType() {
    if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimal.getPrecision() > ColumnType.MAX_PRECISION
          ? Converters.NUMBER_TEXT
          : ColumnType.decimal(decimal.getPrecision(), decimal.getScale());
    } else if (logical instanceof IntLogicalTypeAnnotation integer) {
      return unsigned && integer.getBitWidth() == Long.SIZE
          ? ColumnType.decimal(20, 0)
          : ColumnType.INTEGER;
    } else if (logical instanceof TimestampLogicalTypeAnnotation) {
      return ColumnType.TIMESTAMP;
    } else if (logical != null) {
      return switch (logical.toString().replaceFirst("\\(.*", "")) {
        case "DATE" -> ColumnType.DATE;
        case "STRING", "ENUM", "JSON", "UUID", "TIME", "UNKNOWN" -> ColumnType.TEXT;
        default -> throw file.unsupported(field.getName(), logical.toString());
      };
    }
    return switch (field.getPrimitiveTypeName()) {
      case BOOLEAN -> ColumnType.BOOLEAN;
      case INT32, INT64 -> ColumnType.INTEGER;
      case FLOAT, DOUBLE -> ColumnType.DOUBLE;
      case INT96 -> ColumnType.TIMESTAMP;
      case BINARY, FIXED_LEN_BYTE_ARRAY -> ColumnType.BYTES;
    };
  }

  /** Some values of a page, in their order. */
  interface Run {
    void read(int count, ColumnBuilder into);
  }

  /** Plain values are taken straight from the page. parquet-java decodes all others. */
  Run open(ColumnDescriptor column, Encoding encoding, int size, ByteBufferInputStream page)
      throws IOException {
    if (encoding == Encoding.PLAIN && type.kind() != ColumnType.Kind.BOOLEAN) {
      ByteBuffer bytes = page.slice(page.available()).order(ByteOrder.LITTLE_ENDIAN);
      return (count, into) -> readPlain(bytes, count, into);
    }
    ValuesReader reader = encoding.getValuesReader(column, ValuesType.VALUES);
    reader.initFromPage(size, page);
    return (count, into) -> read(reader, count, into);
  }

  private void readPlain(ByteBuffer in, int count, ColumnBuilder into) {
    PrimitiveTypeName stored = field.getPrimitiveTypeName();
    for (int i = 0; i < count; i++) {
      if (stored == PrimitiveTypeName.INT64) {
        add(in.getLong(), into);
      } else if (stored == PrimitiveTypeName.INT32) {
        addInt(in.getInt(), into);
      } else if (type.kind() == ColumnType.Kind.DOUBLE) {
        into.addDouble(stored == PrimitiveTypeName.FLOAT ? in.getFloat() : in.getDouble());
      } else {
        int length =
            stored == PrimitiveTypeName.BINARY
                ? in.getInt()
                : stored == PrimitiveTypeName.INT96 ? INT96_BYTES : field.getTypeLength();
        int start = in.position();
        in.position(start + length);
        add(in.array(), in.arrayOffset() + start, length, into);
      }
    }
  }

  private void read(ValuesReader in, int count, ColumnBuilder into) {
    for (int i = 0; i < count; i++) {
      switch (field.getPrimitiveTypeName()) {
        case BOOLEAN -> into.addLong(in.readBoolean() ? 1 : 0);
        case FLOAT -> into.addDouble(in.readFloat());
        case DOUBLE -> into.addDouble(in.readDouble());
        case INT32 -> addInt(in.readInteger(), into);
        case INT64 -> add(in.readLong(), into);
        case INT96, BINARY, FIXED_LEN_BYTE_ARRAY -> {
          byte[] bytes = in.readBytes().getBytesUnsafe();
          add(bytes, 0, bytes.length, into);
        }
      }
    }
  }

  private void addInt(int value, ColumnBuilder into) {
    add(unsigned ? Integer.toUnsignedLong(value) : value, into);
  }

  private void add(long value, ColumnBuilder into) {
    if (plain) {
      into.addLong(value);
    } else if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
      into.addLong(micros(value, timestamp.getUnit()));
    } else if (logical instanceof TimeLogicalTypeAnnotation time) {
      into.addText(
          LocalTime.ofNanoOfDay(1000 * micros(value, time.getUnit()))
              .format(DateTimeFormatter.ISO_LOCAL_TIME));
    } else {
      into.addWide(0, value);
    }
  }

  private long micros(long value, TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> Math.multiplyExact(value, 1000);
      case MICROS -> value;
      case NANOS -> file.micros(value);
    };
  }

  private void add(byte[] bytes, int start, int length, ColumnBuilder into) {
    if (plain) {
      into.addUnscaled(bytes, start, length);
    } else if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      into.addText(
          new BigDecimal(new BigInteger(bytes, start, length), decimal.getScale()).toPlainString());
    } else if (type.kind() == ColumnType.Kind.TIMESTAMP) {
      ByteBuffer value = ByteBuffer.wrap(bytes, start, length).order(ByteOrder.LITTLE_ENDIAN);
      into.addLong(
          file.micros(value.getLong()) + (value.getInt() - JULIAN_DAY_OF_1970) * 86_400_000_000L);
    } else if (logical instanceof UUIDLogicalTypeAnnotation) {
      ByteBuffer value = ByteBuffer.wrap(bytes, start, length);
      into.addText(new UUID(value.getLong(), value.getLong()).toString());
    } else {
      into.addBytes(bytes, start, length);
    }
  }
}
