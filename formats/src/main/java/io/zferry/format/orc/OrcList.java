package io.zferry.format.orc;

import io.zferry.batch.Column;
import io.zferry.batch.ListColumn;
import io.zferry.format.columnar.Workspace;
import io.zferry.schema.ColumnSpec;
import java.util.List;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.TypeDescription;

/** Lists: a stream of their lengths, and a column of their items. */
final class OrcList extends OrcColumn {
  private final OrcStream lengths = stream(Kind.LENGTH);

  OrcList(List<ColumnSpec> fields, TypeDescription type, Workspace workspace) {
    super(type, workspace);
    children.add(new OrcStruct(fields, type.getChildren().get(0), workspace));
  }

  @Override
  void appendValues(Column column, int count) {
    ListColumn list = (ListColumn) column;
    long[] kept = workspace.longs(list.size());
    for (int row = 0, next = 0; row < list.size(); row++) {
      kept[next] = list.length(row);
      next += list.isNull(row) ? 0 : 1;
    }
    IntegerRuns.UNSIGNED.write(kept, count, lengths.sink());
    children.get(0).append(list.items());
  }

  @Override
  ColumnEncoding.Builder finishValues(int count) {
    return encoding(ColumnEncoding.Kind.DIRECT_V2);
  }
}
