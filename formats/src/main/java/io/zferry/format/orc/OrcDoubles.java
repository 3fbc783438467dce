package io.zferry.format.orc;

import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.format.columnar.Workspace;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.TypeDescription;

/** Floating-point numbers. */
final class OrcDoubles extends OrcColumn {
  private final OrcStream data = stream(Kind.DATA);

  OrcDoubles(TypeDescription type, Workspace workspace) {
    super(type, workspace);
  }

  @Override
  void appendValues(Column column, int count) {
    data.sink().writeDoubles((DoubleColumn) column);
  }

  @Override
  ColumnEncoding.Builder finishValues(int count) {
    return encoding(ColumnEncoding.Kind.DIRECT);
  }
}
