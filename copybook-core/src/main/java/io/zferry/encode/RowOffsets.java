package io.zferry.encode;

import io.zferry.error.Reason;
import io.zferry.layout.Field;
import io.zferry.layout.Name;
import io.zferry.layout.Table;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a stretch of the layout in which nothing slides lies, for each row of its columns. A field
 * in it lies at its offset plus the row's base. A row with no base is not written.
 */
final class RowOffsets {
  static final int ABSENT = -1;

  final RecordBuffer buffer;
  final int[] bases;
  private final int from;
  private final int end;
  private final @Nullable RowOffsets outer;

  /** The outer row of each row, where these are a table's occurrences. */
  private final int @Nullable [] parents;

  private RowOffsets(
      RecordBuffer buffer,
      int[] bases,
      int from,
      int end,
      @Nullable RowOffsets outer,
      int @Nullable [] parents) {
    this.buffer = buffer;
    this.bases = bases;
    this.from = from;
    this.end = end;
    this.outer = outer;
    this.parents = parents;
  }

  static RowOffsets of(RecordBuffer buffer) {
    return new RowOffsets(buffer, buffer.starts, 0, Integer.MAX_VALUE, null, null);
  }

  /** The same places for only some rows. */
  RowOffsets where(IntPredicate kept) {
    int[] some = new int[bases.length];
    for (int row = 0; row < some.length; row++) {
      some[row] = bases[row] != ABSENT && kept.test(row) ? bases[row] : ABSENT;
    }
    return new RowOffsets(buffer, some, from, end, outer, parents);
  }

  /** The places of just these rows, for columns that were selected alike. */
  RowOffsets only(int[] rows) {
    int[] some = new int[rows.length];
    Arrays.setAll(some, i -> bases[rows[i]]);
    return new RowOffsets(buffer, some, from, end, this, rows);
  }

  /** The places of what follows a variable table. */
  RowOffsets after(Table table, int[] slid) {
    return new RowOffsets(buffer, slid, table.end(), end, this, null);
  }

  RowOffsets occurrences(Table table, int[] itemBases, int[] rows) {
    return new RowOffsets(
        buffer, itemBases, table.offset(), table.offset() + table.stride(), this, rows);
  }

  /** The rows that are written. */
  int[] rows() {
    return IntStream.range(0, bases.length).filter(row -> bases[row] != ABSENT).toArray();
  }

  /** Those of them that have a flag. */
  int[] rows(boolean[] flags) {
    int[] rows = new int[bases.length];
    int count = 0;
    for (int row = 0; row < bases.length; row++) {
      rows[count] = row;
      count += flags[row] && bases[row] != ABSENT ? 1 : 0;
    }
    return Arrays.copyOf(rows, count);
  }

  void forEach(IntConsumer action) {
    for (int row = 0; row < bases.length; row++) {
      if (bases[row] != ABSENT) {
        action.accept(row);
      }
    }
  }

  boolean isEmpty() {
    for (int base : bases) {
      if (base != ABSENT) {
        return false;
      }
    }
    return true;
  }

  /** Where a counter, selector or indicator lies for a row. */
  int position(Field field, int row) {
    if (outer == null || field.offset() >= from && field.offset() < end) {
      return bases[row] + field.offset();
    }
    return outer.position(field, parents == null ? row : parents[row]);
  }

  private int record(int row) {
    return outer == null ? row : outer.record(parents == null ? row : parents[row]);
  }

  /** Notes that the records go on to an offset of this stretch. */
  void reach(int offset) {
    for (int row = 0; buffer.measured && row < bases.length; row++) {
      if (bases[row] != ABSENT) {
        int record = record(row);
        buffer.ends[record] = Math.max(buffer.ends[record], bases[row] + offset);
      }
    }
  }

  void refuse(int row, Name name, String picture, Supplier<Reason> reason) {
    if (buffer.faultAt(record(row)) == null) {
      buffer.refuse(record(row), name.path(), picture, reason.get());
    }
  }
}
