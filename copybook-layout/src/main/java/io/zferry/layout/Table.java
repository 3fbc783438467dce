package io.zferry.layout;

import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An OCCURS: a list of structs. An elementary table holds one field of its own name.
 *
 * @param stride the greatest length of one occurrence, slack included
 * @param counter the DEPENDING ON field. It lies before the table, and in no table that does not
 *     hold this one too
 */
public record Table(
    Name name, int offset, int stride, int min, int max, @Nullable Field counter, List<Item> items)
    implements Item {
  public Table {
    items = List.copyOf(items);
  }

  @Override
  public int length() {
    return stride * max;
  }

  @Override
  public List<ColumnSpec> columns() {
    String column = name.column();
    List<ColumnSpec> members = Item.columnsOf(items);
    if (column == null || members.isEmpty()) {
      return List.of();
    }
    return List.of(
        new ColumnSpec(column, ColumnType.list(members, max), name.describe("OCCURS " + occurs())));
  }

  /** The OCCURS clause, without that word. */
  public String occurs() {
    return counter == null
        ? "" + max
        : min + " TO " + max + " DEPENDING ON " + counter.name().cobol();
  }
}
