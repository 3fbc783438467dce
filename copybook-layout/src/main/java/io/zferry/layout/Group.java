package io.zferry.layout;

import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.util.List;

/** Items that form a struct. */
public record Group(Name name, int offset, int length, List<Item> items) implements Item {
  public Group {
    items = List.copyOf(items);
  }

  @Override
  public List<ColumnSpec> columns() {
    String column = name.column();
    List<ColumnSpec> members = Item.columnsOf(items);
    return column == null || members.isEmpty()
        ? members
        : List.of(new ColumnSpec(column, ColumnType.struct(members), name.describe("")));
  }
}
