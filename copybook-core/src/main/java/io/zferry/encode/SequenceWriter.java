package io.zferry.encode;

import io.zferry.batch.Column;
import io.zferry.batch.StructColumn;
import io.zferry.layout.Item;
import java.util.List;

/** Items that follow each other: a record, a group or one occurrence of a table. */
final class SequenceWriter implements ItemWriter {
  private final List<ItemWriter> writers;
  private final int[] firstColumns;
  private final boolean struct;

  /**
   * Makes the writer.
   *
   * @param struct whether the items' columns come as the members of one column
   */
  SequenceWriter(List<Item> items, List<ItemWriter> writers, boolean struct) {
    this.writers = writers;
    this.struct = struct;
    firstColumns = new int[items.size() + 1];
    for (int i = 0; i < items.size(); i++) {
      firstColumns[i + 1] = firstColumns[i] + items.get(i).columns().size();
    }
  }

  @Override
  public RowOffsets write(List<Column> columns, RowOffsets places, WritePass pass) {
    RowOffsets next = places;
    for (int i = 0; i < writers.size(); i++) {
      next = writers.get(i).write(own(columns, i), next, pass);
    }
    return next;
  }

  @Override
  public void measure(List<Column> columns, int[] unused) {
    for (int i = 0; i < writers.size(); i++) {
      writers.get(i).measure(own(columns, i), unused);
    }
  }

  private List<Column> own(List<Column> columns, int item) {
    List<Column> members = struct ? ((StructColumn) columns.get(0)).fields() : columns;
    return members.subList(firstColumns[item], firstColumns[item + 1]);
  }
}
