package io.zferry.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;

/** Reads ORC with orc-core's reader, which shares no encoding with the writer under test. */
final class OrcRows {
  private OrcRows() {}

  static Reader open(Path file) throws IOException {
    Configuration configuration = new Configuration(false);
    RawLocalFileSystem files = new RawLocalFileSystem();
    files.initialize(files.getUri(), configuration);
    return OrcFile.createReader(
        new org.apache.hadoop.fs.Path(file.toUri()),
        OrcFile.readerOptions(configuration)
            .filesystem(files)
            .useUTCTimestamp(true)
            .convertToProlepticGregorian(true));
  }

  static List<Object> read(Path file) throws IOException {
    List<Object> rows = new ArrayList<>();
    try (Reader reader = open(file);
        RecordReader records = reader.rows()) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      while (records.nextBatch(batch)) {
        for (int row = 0; row < batch.size; row++) {
          rows.add(members(reader.getSchema(), batch.cols, row));
        }
      }
    }
    return rows;
  }

  private static List<Object> members(TypeDescription type, ColumnVector[] vectors, int row) {
    return IntStream.range(0, vectors.length)
        .mapToObj(i -> value(type.getChildren().get(i), vectors[i], row))
        .toList();
  }

  private static Object value(TypeDescription type, ColumnVector vector, int position) {
    int row = vector.isRepeating ? 0 : position;
    if (!vector.noNulls && vector.isNull[row]) {
      return null;
    }
    return switch (type.getCategory()) {
      case LONG -> ((LongColumnVector) vector).vector[row];
      case DATE -> LocalDate.ofEpochDay(((LongColumnVector) vector).vector[row]);
      case BOOLEAN -> ((LongColumnVector) vector).vector[row] != 0;
      case DOUBLE -> ((DoubleColumnVector) vector).vector[row];
      case DECIMAL ->
          ((DecimalColumnVector) vector)
              .vector[row]
              .getHiveDecimal()
              .bigDecimalValue()
              .setScale(type.getScale());
      case STRING -> new String(bytes((BytesColumnVector) vector, row), UTF_8);
      case BINARY -> ByteBuffer.wrap(bytes((BytesColumnVector) vector, row));
      case TIMESTAMP -> {
        TimestampColumnVector times = (TimestampColumnVector) vector;
        Instant instant =
            Instant.ofEpochMilli(times.time[row]).plusNanos(times.nanos[row] % 1_000_000);
        yield LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      }
      case STRUCT -> members(type, ((StructColumnVector) vector).fields, row);
      case LIST -> {
        ListColumnVector list = (ListColumnVector) vector;
        yield LongStream.range(list.offsets[row], list.offsets[row] + list.lengths[row])
            .mapToObj(item -> value(type.getChildren().get(0), list.child, (int) item))
            .toList();
      }
      default -> throw new AssertionError(type);
    };
  }

  private static byte[] bytes(BytesColumnVector vector, int row) {
    return vector.length[row] == 0
        ? new byte[0]
        : Arrays.copyOfRange(
            vector.vector[row], vector.start[row], vector.start[row] + vector.length[row]);
  }
}
