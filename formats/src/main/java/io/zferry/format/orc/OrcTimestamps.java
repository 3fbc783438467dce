package io.zferry.format.orc;

import io.zferry.batch.Column;
import io.zferry.batch.LongColumn;
import io.zferry.format.columnar.Workspace;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.TypeDescription;

/** Timestamps: seconds since 2015 in one stream, and nanoseconds in another. */
final class OrcTimestamps extends OrcColumn {
  private static final long SECONDS_TO_2015 = 1_420_070_400;

  private final OrcStream seconds = stream(Kind.DATA);
  private final OrcStream nanos = stream(Kind.SECONDARY);

  OrcTimestamps(TypeDescription type, Workspace workspace) {
    super(type, workspace);
  }

  @Override
  void appendValues(Column column, int count) {
    long[] micros = workspace.present((LongColumn) column);
    long[] wholes = new long[count];
    long[] fractions = new long[count];
    for (int i = 0; i < count; i++) {
      long second = Math.floorDiv(micros[i], 1_000_000);
      long fraction = micros[i] - second * 1_000_000;
      // Readers take a second off a negative time whose fraction is a millisecond or more. For the
      // last second of 1969 the stored second is 0, so they do not, and the fraction has to.
      if (second < 0 && fraction >= 1000) {
        second++;
        fraction -= second == 0 ? 1_000_000 : 0;
      }
      wholes[i] = second - SECONDS_TO_2015;
      // The low bits say that three zeros follow.
      fractions[i] = fraction == 0 ? 0 : fraction << 3 | 2;
    }
    IntegerRuns.SIGNED.write(wholes, count, seconds.sink());
    IntegerRuns.UNSIGNED.write(fractions, count, nanos.sink());
  }

  @Override
  ColumnEncoding.Builder finishValues(int count) {
    return encoding(ColumnEncoding.Kind.DIRECT_V2);
  }
}
