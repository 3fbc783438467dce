package io.zferry.batch;

import java.util.Arrays;
import java.util.BitSet;

/**
 * The values of one column for a batch of rows, in primitive arrays that may be longer than {@link
 * #size}. A NULL row holds zero, or no bytes or items. A batch is a {@link StructColumn}.
 *
 * <p>Whoever fills a column reuses it, so a reader must not keep or change its arrays.
 */
public abstract sealed class Column
    permits LongColumn, WideColumn, DoubleColumn, BytesColumn, StructColumn, ListColumn {
  private int size;
  private boolean[] nulls = new boolean[0];
  private int nullCount;
  private final BitSet leadingSpaces = new BitSet(0);

  public final int size() {
    return size;
  }

  public final int nullCount() {
    return nullCount;
  }

  /** A flag for each row, valid also where there are no NULLs. */
  public final boolean[] nulls() {
    return nulls;
  }

  public final boolean isNull(int row) {
    return nulls[row];
  }

  /** How many rows had leading spaces read as zeros. */
  public final int leadingSpacesCount() {
    return leadingSpaces.cardinality();
  }

  /** Makes room for {@code rows} rows, none of them NULL. The caller then sets every one. */
  public void reset(int rows) {
    if (rows > nulls.length) {
      int capacity = Math.max(rows, nulls.length * 2);
      nulls = new boolean[capacity];
      allocate(capacity);
    } else if (nullCount > 0) {
      Arrays.fill(nulls, 0, size, false);
    }
    size = rows;
    nullCount = 0;
    leadingSpaces.clear();
  }

  /** Makes a row NULL, once. The members of a struct are left to the caller. */
  public final void setNull(int row) {
    nulls[row] = true;
    nullCount++;
    clear(row);
  }

  /**
   * Takes the flags of rows that already hold what a NULL holds. They may be fewer than the rows.
   */
  public final void setNulls(boolean[] flags, int count) {
    System.arraycopy(flags, 0, nulls, 0, Math.min(size, flags.length));
    nullCount = count;
  }

  public final void setLeadingSpaces(int row) {
    leadingSpaces.set(row);
  }

  /**
   * Makes a new column of some of the rows. Dropping rejects, spreading an overlay over its records
   * and flattening a list are all this.
   */
  public abstract Column select(RowMap rows);

  /** Selects the first {@code count} of {@code rows}, where -1 gives a NULL. */
  public Column select(int[] rows, int count) {
    return select(new RowMap(rows, count));
  }

  /** Copies what {@link BytesColumn#borrow} took, so that a file writer can read it by the word. */
  public void copyBorrowed() {}

  abstract void allocate(int capacity);

  abstract void clear(int row);

  /** Sizes a new column for {@link #select} and gives it the selected rows' flags. */
  final <C extends Column> C withFlags(C selected, RowMap rows) {
    Column target = selected;
    target.reset(rows.size);
    System.arraycopy(rows.absent, 0, target.nulls, 0, rows.size);
    target.nullCount = rows.size - rows.present;
    for (int i = 0; (nullCount > 0 || !leadingSpaces.isEmpty()) && i < rows.present; i++) {
      if (nulls[rows.from[i]]) {
        target.nulls[rows.to[i]] = true;
        target.nullCount++;
      } else if (leadingSpaces.get(rows.from[i])) {
        target.leadingSpaces.set(rows.to[i]);
      }
    }
    return selected;
  }
}
