package io.zferry.format.orc;

import io.zferry.batch.Column;
import io.zferry.batch.LongColumn;
import io.zferry.format.columnar.Workspace;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.TypeDescription;

/** Booleans, a bit each. */
final class OrcBooleans extends OrcColumn {
  private final OrcStream data = stream(Kind.DATA);
  private final Bits falsehoods = new Bits();

  OrcBooleans(TypeDescription type, Workspace workspace) {
    super(type, workspace);
  }

  @Override
  void appendValues(Column column, int count) {
    long[] flags = workspace.present((LongColumn) column);
    for (int i = 0; i < count; i++) {
      falsehoods.add(flags[i] == 0);
    }
  }

  @Override
  ColumnEncoding.Builder finishValues(int count) {
    falsehoods.moveInverseTo(data.sink());
    return encoding(ColumnEncoding.Kind.DIRECT);
  }
}
