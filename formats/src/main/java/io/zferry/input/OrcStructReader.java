package io.zferry.input;

import io.zferry.batch.Column;
import io.zferry.batch.StructColumn;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.reader.StripePlanner;

/** A struct. Its members are read, as ORC stores them, only for the rows in which it is present. */
final class OrcStructReader extends OrcReader {
  private final List<OrcReader> members = new ArrayList<>();
  private final List<ColumnSpec> specs = new ArrayList<>();

  OrcStructReader(TypeDescription type, RowFile file, TreeReaderFactory.Context context)
      throws IOException {
    super(type);
    for (int i = 0; i < type.getChildren().size(); i++) {
      String name = type.getFieldNames().get(i);
      members.add(of(name, type.getChildren().get(i), file, context));
      specs.add(new ColumnSpec(name, members.get(i).type(), ""));
    }
  }

  @Override
  ColumnType type() {
    return ColumnType.struct(specs);
  }

  @Override
  void start(StripePlanner stripe) throws IOException {
    super.start(stripe);
    for (OrcReader member : members) {
      member.start(stripe);
    }
  }

  @Override
  StructColumn read(int count) throws IOException {
    int present = readNulls(count);
    List<Column> fields = new ArrayList<>(members.size());
    for (OrcReader member : members) {
      fields.add(member.read(present));
    }
    return new StructColumn(fields, present).spread(nulls(), count);
  }
}
