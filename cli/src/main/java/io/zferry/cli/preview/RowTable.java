package io.zferry.cli.preview;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.Column;
import io.zferry.batch.StructColumn;
import io.zferry.print.TextTable;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import io.zferry.text.CellText;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** Rows as an aligned table. The members of a struct get a column each. */
final class RowTable implements BatchWriter {
  private static final int MOST_HELD = 1 << 22;

  private final String title;
  private final TableSchema schema;
  private final Writer out;
  private final StringBuilder held = new StringBuilder();
  private final List<String> header = new ArrayList<>();
  private TextTable table;

  /** A table with a title is held back and printed in large blocks, so that several stay apart. */
  RowTable(String title, TableSchema schema, Writer out) {
    this.title = title;
    this.schema = schema;
    this.out = out;
    names("", schema.columns(), header);
    table = new TextTable(title.isEmpty() ? out : held, header);
  }

  private static void names(String prefix, List<ColumnSpec> specs, List<String> names) {
    for (ColumnSpec spec : specs) {
      if (spec.type().kind() == ColumnType.Kind.STRUCT) {
        names(prefix + spec.name() + ".", spec.type().fields(), names);
      } else {
        names.add(prefix + spec.name());
      }
    }
  }

  @Override
  public void write(StructColumn batch) throws IOException {
    if (held.length() > MOST_HELD) {
      close();
      held.setLength(0);
      table = new TextTable(held, header);
    }
    for (int row = 0; row < batch.size(); row++) {
      List<String> cells = new ArrayList<>();
      cells(schema.columns(), batch, row, cells);
      table.add(cells);
    }
  }

  private static void cells(
      List<ColumnSpec> specs, StructColumn struct, int row, List<String> cells) {
    for (int i = 0; i < specs.size(); i++) {
      ColumnType type = specs.get(i).type();
      Column column = struct.fields().get(i);
      if (column instanceof StructColumn members) {
        cells(type.fields(), members, row, cells);
      } else {
        cells.add(column.isNull(row) ? "NULL" : CellText.of(type, column, row));
      }
    }
  }

  @Override
  public void close() throws IOException {
    table.finish();
    if (!title.isEmpty()) {
      out.append(title).append('\n').append(held).append('\n');
    }
  }
}
