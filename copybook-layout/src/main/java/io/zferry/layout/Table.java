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
 *     hold this one too. It has no bytes where it lies outside the record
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

  /**
   * Whether the counter lies outside the record, so that the table has what is left of the record.
   */
  public boolean fillsRecord() {
    return counter != null && counter.length() == 0;
  }

  /** The occurrences that such a table has in so many bytes. The last may be cut short. */
  public int countIn(int bytes) {
    return Math.max(0, Math.min(max, (bytes + stride - 1) / stride));
  }

  /** The OCCURS clause, without that word. */
  public String occurs() {
    return counter == null
        ? "" + max
        : min + " TO " + max + " DEPENDING ON " + counter.name().cobol();
  }
}
