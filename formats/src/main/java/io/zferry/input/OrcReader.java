package io.zferry.input;

import io.zferry.batch.Column;
import io.zferry.schema.ColumnType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.BitFieldReader;
import org.apache.orc.impl.BufferChunk;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.IntegerReader;
import org.apache.orc.impl.RunLengthIntegerReader;
import org.apache.orc.impl.RunLengthIntegerReaderV2;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.reader.StripePlanner;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of ORC's stripes. orc-core decodes most types. It would spread each member of a
 * struct over all rows, and read decimals a byte at a time, so those have readers of their own.
 */
abstract class OrcReader {
  final int id;
  private @Nullable BitFieldReader present;
  private boolean[] nulls = new boolean[0];

  OrcReader(TypeDescription type) {
    id = type.getId();
  }

  static OrcReader of(
      String name, TypeDescription type, RowFile file, TreeReaderFactory.Context context)
      throws IOException {
    return switch (type.getCategory()) {
      case STRUCT -> new OrcStructReader(type, file, context);
      case LIST -> new OrcListReader(type, of(name, type.getChildren().get(0), file, context));
      case DECIMAL -> new OrcDecimalReader(type);
      default -> new OrcVectorReader(name, type, file, context);
    };
  }

  abstract ColumnType type();

  /** Reads the next rows in which the column's parent is not NULL. */
  abstract Column read(int count) throws IOException;

  void start(StripePlanner stripe) throws IOException {
    InStream flags = stripe.getStream(new StreamName(id, OrcProto.Stream.Kind.PRESENT));
    present = flags == null ? null : new BitFieldReader(flags);
  }

  /** Fills {@link #nulls}, and returns how many of the rows have a value. */
  final int readNulls(int count) throws IOException {
    nulls = count > nulls.length ? new boolean[count] : nulls;
    BitFieldReader flags = present;
    if (flags == null) {
      Arrays.fill(nulls, 0, count, false);
      return count;
    }
    int values = 0;
    for (int row = 0; row < count; row++) {
      int bit = flags.next();
      nulls[row] = bit == 0;
      values += bit;
    }
    return values;
  }

  final boolean[] nulls() {
    return nulls;
  }

  /** A stream of the stripe. A writer may leave out an empty one. */
  final InStream stream(StripePlanner stripe, OrcProto.Stream.Kind kind) throws IOException {
    InStream found = stripe.getStream(new StreamName(id, kind));
    return found != null
        ? found
        : InStream.create(kind, new BufferChunk(ByteBuffer.allocate(0), 0), 0, 0);
  }

  final IntegerReader integers(StripePlanner stripe, OrcProto.Stream.Kind kind, boolean signed)
      throws IOException {
    return stripe.getEncoding(id).getKind() == OrcProto.ColumnEncoding.Kind.DIRECT
        ? new RunLengthIntegerReader(stream(stripe, kind), signed)
        : new RunLengthIntegerReaderV2(stream(stripe, kind), signed, false);
  }
}
