package io.zferry.format.orc;

import io.zferry.batch.Column;
import io.zferry.batch.StructColumn;
import io.zferry.format.columnar.Workspace;
import io.zferry.schema.ColumnSpec;
import java.util.List;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.TypeDescription;

/** Structs, which have no values but those of their members. */
final class OrcStruct extends OrcColumn {
  OrcStruct(List<ColumnSpec> fields, TypeDescription type, Workspace workspace) {
    super(type, workspace);
    for (int i = 0; i < fields.size(); i++) {
      children.add(of(fields.get(i).type(), type.getChildren().get(i), workspace));
    }
  }

  @Override
  void appendValues(Column column, int count) {
    List<Column> members = ((StructColumn) column).present().fields();
    for (int i = 0; i < children.size(); i++) {
      children.get(i).append(members.get(i));
    }
  }

  @Override
  ColumnEncoding.Builder finishValues(int count) {
    return encoding(ColumnEncoding.Kind.DIRECT);
  }
}
