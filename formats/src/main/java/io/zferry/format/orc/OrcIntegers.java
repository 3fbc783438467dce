package io.zferry.format.orc;

import io.zferry.batch.Column;
import io.zferry.batch.LongColumn;
import io.zferry.format.columnar.Workspace;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.TypeDescription;

/** Integers, and dates as their day numbers. */
final class OrcIntegers extends OrcColumn {
  private final OrcStream data = stream(Kind.DATA);

  OrcIntegers(TypeDescription type, Workspace workspace) {
    super(type, workspace);
  }

  @Override
  void appendValues(Column column, int count) {
    IntegerRuns.SIGNED.write(workspace.present((LongColumn) column), count, data.sink());
  }

  @Override
  ColumnEncoding.Builder finishValues(int count) {
    return encoding(ColumnEncoding.Kind.DIRECT_V2);
  }
}
