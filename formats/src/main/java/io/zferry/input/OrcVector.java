package io.zferry.input;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.ColumnBuilder;
import io.zferry.batch.ListColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.StructColumn;
import io.zferry.codec.DecimalText;
import io.zferry.codec.Int128;
import io.zferry.convert.Converters;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** Turns one of orc-core's vectors into a column. */
final class OrcVector {
  private final RowFile file;
  private final ColumnSpec spec;
  private final List<OrcVector> members;
  private final boolean plainItems;
  private final LongColumn longs = new LongColumn();
  private final BytesColumn borrowed = new BytesColumn();
  private final ColumnBuilder others;
  private final byte[] digits = new byte[HiveDecimal.SCRATCH_BUFFER_LEN_TO_BYTES];
  private final Int128 number = new Int128();

  private OrcVector(String name, TypeDescription type, RowFile file) {
    this.file = file;
    boolean list = type.getCategory() == Category.LIST;
    TypeDescription item = list ? type.getChildren().get(0) : type;
    plainItems = list && item.getCategory() != Category.STRUCT;
    members =
        plainItems
            ? List.of(new OrcVector(Converters.ITEM, item, file))
            : item.getCategory() == Category.STRUCT ? members(item, file) : List.of();
    List<ColumnSpec> fields = members.stream().map(OrcVector::spec).toList();
    ColumnType own =
        switch (type.getCategory()) {
          case BOOLEAN -> ColumnType.BOOLEAN;
          case BYTE, SHORT, INT, LONG -> ColumnType.INTEGER;
          case FLOAT, DOUBLE -> ColumnType.DOUBLE;
          case STRING, CHAR, VARCHAR -> ColumnType.TEXT;
          case BINARY -> ColumnType.BYTES;
          case DATE -> ColumnType.DATE;
          case TIMESTAMP, TIMESTAMP_INSTANT -> ColumnType.TIMESTAMP;
          case DECIMAL -> ColumnType.decimal(type.getPrecision(), type.getScale());
          case STRUCT -> ColumnType.struct(fields);
          case LIST -> ColumnType.list(fields, 0);
          default -> throw file.unsupported(name, type.toString());
        };
    spec = new ColumnSpec(name, own, "");
    others = new ColumnBuilder(own);
  }

  static List<OrcVector> members(TypeDescription struct, RowFile file) {
    return IntStream.range(0, struct.getChildren().size())
        .mapToObj(
            i -> new OrcVector(struct.getFieldNames().get(i), struct.getChildren().get(i), file))
        .toList();
  }

  static StructColumn struct(List<OrcVector> members, ColumnVector[] vectors, int count) {
    List<Column> fields = new ArrayList<>(vectors.length);
    for (int i = 0; i < vectors.length; i++) {
      fields.add(members.get(i).column(vectors[i], count));
    }
    return new StructColumn(fields, count);
  }

  ColumnSpec spec() {
    return spec;
  }

  private Column column(ColumnVector vector, int count) {
    Column column;
    if (vector instanceof LongColumnVector numbers) {
      column = longs(numbers, count);
    } else if (vector instanceof StructColumnVector struct) {
      column = group(struct, count);
    } else if (vector instanceof ListColumnVector list) {
      column = list(list, count);
    } else if (vector instanceof BytesColumnVector bytes && borrow(bytes, count)) {
      column = borrowed;
    } else {
      for (int row = 0; row < count; row++) {
        add(vector, row);
      }
      return others.build();
    }
    if (!vector.noNulls) {
      setNulls(vector, column, count);
    }
    return column;
  }

  private static void setNulls(ColumnVector vector, Column column, int count) {
    boolean[] flags = vector.isNull;
    if (vector.isRepeating) {
      Arrays.fill(flags, 0, count, flags[0]);
    }
    int nulls = 0;
    for (int row = 0; row < count; row++) {
      nulls += flags[row] ? 1 : 0;
    }
    if (column instanceof LongColumn numbers) {
      long[] values = numbers.values();
      for (int row = 0; row < count; row++) {
        values[row] = flags[row] ? 0 : values[row];
      }
    }
    column.setNulls(flags, nulls);
  }

  private static boolean isNull(ColumnVector vector, int row) {
    return !vector.noNulls && vector.isNull[vector.isRepeating ? 0 : row];
  }

  private Column longs(LongColumnVector vector, int count) {
    longs.reset(count);
    if (vector.isRepeating) {
      Arrays.fill(longs.values(), 0, count, vector.vector[0]);
    } else {
      System.arraycopy(vector.vector, 0, longs.values(), 0, count);
    }
    return longs;
  }

  private Column list(ListColumnVector vector, int count) {
    int[] offsets = new int[count + 1];
    for (int row = 0; row < count; row++) {
      offsets[row + 1] =
          offsets[row]
              + (isNull(vector, row) ? 0 : (int) vector.lengths[vector.isRepeating ? 0 : row]);
    }
    int items = offsets[count];
    if (plainItems) {
      return new ListColumn(
          offsets, struct(members, new ColumnVector[] {vector.child}, items), count);
    }
    return new ListColumn(offsets, group((StructColumnVector) vector.child, items), count);
  }

  /** orc-core leaves the members unread where every row is NULL. */
  private StructColumn group(StructColumnVector vector, int count) {
    if (!vector.isRepeating || !isNull(vector, 0)) {
      return struct(members, vector.fields, count);
    }
    ColumnBuilder nulls = new ColumnBuilder(ColumnType.struct(spec.type().fields()));
    IntStream.range(0, count).forEach(row -> nulls.endStruct());
    return (StructColumn) nulls.build();
  }

  /** Uses the vector's bytes where they are, if one array holds them all, as it usually does. */
  private boolean borrow(BytesColumnVector vector, int count) {
    borrowed.reset(count);
    byte[] shared = null;
    for (int row = 0; row < count; row++) {
      int at = vector.isRepeating ? 0 : row;
      int length = isNull(vector, row) ? 0 : vector.length[at];
      if (length > 0 && shared != vector.vector[at]) {
        if (shared != null) {
          return false;
        }
        shared = vector.vector[at];
        borrowed.borrow(shared);
      }
      borrowed.starts()[row] = length == 0 ? 0 : vector.start[at];
      borrowed.lengths()[row] = length;
    }
    return true;
  }

  private void add(ColumnVector vector, int row) {
    int at = vector.isRepeating ? 0 : row;
    if (isNull(vector, row)) {
      others.addNull();
    } else if (vector instanceof DoubleColumnVector doubles) {
      others.addDouble(doubles.vector[at]);
    } else if (vector instanceof TimestampColumnVector times) {
      others.addLong(times.time[at] * 1000 + file.micros(times.nanos[at] % 1_000_000));
    } else if (vector instanceof DecimalColumnVector decimals) {
      addDecimal(decimals.vector[at]);
    } else {
      BytesColumnVector bytes = (BytesColumnVector) vector;
      if (bytes.length[at] == 0) {
        others.addText("");
      } else {
        others.addBytes(bytes.vector[at], bytes.start[at], bytes.length[at]);
      }
    }
  }

  /** Its digits are all that Hive's decimal gives with no object made. */
  private void addDecimal(HiveDecimalWritable value) {
    int start = value.toBytes(digits);
    if (DecimalText.parse(digits, start, digits.length, spec.type().scale(), number) < 0) {
      others.addUnscaled(
          value.getHiveDecimal().bigDecimalValue().setScale(spec.type().scale()).unscaledValue());
    } else {
      others.addWide(number.high(), number.low());
    }
  }
}
