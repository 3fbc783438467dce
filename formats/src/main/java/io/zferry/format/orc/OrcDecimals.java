package io.zferry.format.orc;

import io.zferry.batch.Column;
import io.zferry.batch.LongColumn;
import io.zferry.batch.WideColumn;
import io.zferry.batch.Words;
import io.zferry.format.columnar.Workspace;
import io.zferry.text.ByteSink;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.TypeDescription;

/** Decimals: each unscaled value as a signed varint, and a second stream of their scales. */
final class OrcDecimals extends OrcColumn {
  private static final long CONTINUATIONS = 0x8080808080808080L;
  private static final int LONGEST_VARINT = 10;

  private final OrcStream data = stream(Kind.DATA);
  private final OrcStream scales = stream(Kind.SECONDARY);
  private final int scale;

  OrcDecimals(TypeDescription type, Workspace workspace) {
    super(type, workspace);
    scale = type.getScale();
  }

  @Override
  void appendValues(Column column, int count) {
    if (column instanceof WideColumn wide) {
      appendWide(wide);
    } else {
      appendNarrow(workspace.present((LongColumn) column), count);
    }
  }

  @Override
  ColumnEncoding.Builder finishValues(int count) {
    IntegerRuns.SIGNED.repeat(scale, count, scales.sink());
    return encoding(ColumnEncoding.Kind.DIRECT_V2);
  }

  private void appendNarrow(long[] values, int count) {
    ByteSink out = data.sink();
    byte[] bytes = out.reserve(count * LONGEST_VARINT);
    int at = out.size();
    for (int i = 0; i < count; i++) {
      at = putVarint(bytes, at, IntegerRuns.zigzag(values[i]));
    }
    out.resize(at);
  }

  private void appendWide(WideColumn column) {
    ByteSink out = data.sink();
    byte[] bytes = out.reserve(column.size() * 2 * LONGEST_VARINT);
    int at = out.size();
    for (int row = 0; row < column.size(); row++) {
      if (!column.isNull(row)) {
        long sign = column.high()[row] >> 63;
        long high = (column.high()[row] << 1 | column.low()[row] >>> 63) ^ sign;
        long low = column.low()[row] << 1 ^ sign;
        while (high != 0) {
          Words.putLittle(bytes, at, spread(low) | CONTINUATIONS);
          at += Long.BYTES;
          low = high << 8 | low >>> 56;
          high >>>= 56;
        }
        at = putVarint(bytes, at, low);
      }
    }
    out.resize(at);
  }

  /** Has no branch on a value's length, which in amounts no processor could predict. */
  private static int putVarint(byte[] bytes, int start, long value) {
    int at = start;
    long rest = value;
    if (rest >>> 56 != 0) {
      Words.putLittle(bytes, at, spread(rest) | CONTINUATIONS);
      at += Long.BYTES;
      rest >>>= 56;
    }
    long groups = spread(rest);
    int continued = 63 - Long.numberOfLeadingZeros(groups | 1) & 56;
    Words.putLittle(bytes, at, groups | CONTINUATIONS & ~(-1L << continued));
    return at + (continued >>> 3) + 1;
  }

  /** Moves the low 56 bits apart, seven to a byte. */
  private static long spread(long value) {
    long bits = value & 0x0FFFFFFFL | value << 4 & 0x0FFFFFFF00000000L;
    bits = bits & 0x00003FFF00003FFFL | bits << 2 & 0x3FFF00003FFF0000L;
    return bits + (bits & 0x3F803F803F803F80L);
  }
}
