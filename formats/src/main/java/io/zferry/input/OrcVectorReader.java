package io.zferry.input;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.ColumnBuilder;
import io.zferry.batch.LongColumn;
import io.zferry.schema.ColumnType;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.reader.StripePlanner;
import org.apache.orc.impl.reader.tree.TypeReader;

/** A column of single values, which orc-core reads into one of its vectors. */
final class OrcVectorReader extends OrcReader {
  private final RowFile file;
  private final ColumnType type;
  private final TypeReader reader;
  private final VectorizedRowBatch batch;
  private final LongColumn longs = new LongColumn();
  private final BytesColumn borrowed = new BytesColumn();
  private final ColumnBuilder others;

  OrcVectorReader(String name, TypeDescription orc, RowFile file, TreeReaderFactory.Context context)
      throws IOException {
    super(orc);
    this.file = file;
    type =
        switch (orc.getCategory()) {
          case BOOLEAN -> ColumnType.BOOLEAN;
          case BYTE, SHORT, INT, LONG -> ColumnType.INTEGER;
          case FLOAT, DOUBLE -> ColumnType.DOUBLE;
          case STRING, CHAR, VARCHAR -> ColumnType.TEXT;
          case BINARY -> ColumnType.BYTES;
          case DATE -> ColumnType.DATE;
          case TIMESTAMP, TIMESTAMP_INSTANT -> ColumnType.TIMESTAMP;
          default -> throw file.unsupported(name, orc.toString());
        };
    reader = TreeReaderFactory.createTreeReader(orc, context);
    batch = orc.createRowBatch(1);
    others = new ColumnBuilder(type);
  }

  @Override
  ColumnType type() {
    return type;
  }

  @Override
  void start(StripePlanner stripe) throws IOException {
    reader.startStripe(stripe, TypeReader.ReadPhase.ALL);
  }

  @Override
  Column read(int count) throws IOException {
    ColumnVector vector = batch.cols[0];
    if (count > 0) {
      vector.reset();
      vector.ensureSize(count, false);
      reader.nextVector(vector, null, count, batch, TypeReader.ReadPhase.ALL);
    }
    return column(vector, count);
  }

  private Column column(ColumnVector vector, int count) {
    Column column;
    if (vector instanceof LongColumnVector numbers) {
      column = longs(numbers, count);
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
    } else {
      BytesColumnVector bytes = (BytesColumnVector) vector;
      if (bytes.length[at] == 0) {
        others.addText("");
      } else {
        others.addBytes(bytes.vector[at], bytes.start[at], bytes.length[at]);
      }
    }
  }
}
