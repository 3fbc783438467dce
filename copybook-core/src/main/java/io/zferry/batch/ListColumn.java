package io.zferry.batch;

/**
 * Lists of structs. Row {@code r} holds the items from {@code offsets[r]} up to {@code offsets[r +
 * 1]}. The offsets start at 0, every item belongs to a row, and no item is NULL.
 */
public final class ListColumn extends Column {
  private final int[] offsets;
  private final StructColumn items;

  /** A column of {@code size} lists, none of them NULL. */
  public ListColumn(int[] offsets, StructColumn items, int size) {
    this.offsets = offsets;
    this.items = items;
    reset(size);
  }

  public int[] offsets() {
    return offsets;
  }

  public StructColumn items() {
    return items;
  }

  public int length(int row) {
    return offsets[row + 1] - offsets[row];
  }

  @Override
  public ListColumn select(RowMap rows) {
    int[] kept = new int[rows.size + 1];
    for (int i = 0; i < rows.present; i++) {
      kept[rows.to[i] + 1] = length(rows.from[i]);
    }
    for (int row = 0; row < rows.size; row++) {
      kept[row + 1] += kept[row];
    }
    int[] itemRows = new int[kept[rows.size]];
    for (int i = 0, next = 0; i < rows.present; i++) {
      for (int item = offsets[rows.from[i]]; item < offsets[rows.from[i] + 1]; item++) {
        itemRows[next++] = item;
      }
    }
    StructColumn keptItems = items.select(itemRows, itemRows.length);
    return withFlags(new ListColumn(kept, keptItems, rows.size), rows);
  }

  @Override
  void allocate(int capacity) {}

  @Override
  void clear(int row) {}

  /** The row that holds an item. */
  public int rowOf(int item) {
    int row = 0;
    for (int step = Integer.highestOneBit(size()); step > 0; step >>= 1) {
      row += row + step < size() && offsets[row + step] <= item ? step : 0;
    }
    return row;
  }

  @Override
  public void copyBorrowed() {
    items.copyBorrowed();
  }
}
