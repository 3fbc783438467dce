package io.zferry.batch;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Columns of equal size. Where the struct is NULL, so is each member.
 *
 * <p>One record type of many is NULL in nearly every row. So a struct may hold only the rows in
 * which it is {@link #present}, and then makes its {@link #fields} if somebody asks for them.
 */
public final class StructColumn extends Column {
  private @Nullable List<Column> fields;
  private @Nullable StructColumn present;
  private int @Nullable [] storedRows;

  /** A struct of {@code size} rows, none of them NULL. */
  public StructColumn(List<Column> fields, int size) {
    this.fields = List.copyOf(fields);
    reset(size);
  }

  private StructColumn() {}

  public List<Column> fields() {
    if (fields == null) {
      fields = requireNonNull(present).selectFields(new RowMap(ranks(), size()));
    }
    return fields;
  }

  /** These rows, which have no NULLs, with NULLs between them where {@code absent} has a flag. */
  public StructColumn spread(boolean[] absent, int rows) {
    if (rows == size()) {
      return this;
    }
    StructColumn spread = new StructColumn();
    spread.reset(rows);
    spread.setNulls(absent, rows - size());
    spread.present = this;
    return spread;
  }

  /** The members as they are held. A row that is not NULL is their {@link #storedRow}. */
  public List<Column> storedFields() {
    return present == null ? fields() : present.fields();
  }

  public int storedRow(int row) {
    if (present == null) {
      return row;
    } else if (storedRows == null) {
      storedRows = ranks();
    }
    return storedRows[row];
  }

  /** The rows that are not NULL. */
  public StructColumn present() {
    if (nullCount() == 0) {
      return this;
    }
    if (present != null) {
      return present;
    }
    return select(
        IntStream.range(0, size()).filter(row -> !isNull(row)).toArray(), size() - nullCount());
  }

  @Override
  public StructColumn select(RowMap rows) {
    StructColumn selected = withFlags(new StructColumn(), rows);
    if (selected.nullCount() == 0 && fields != null) {
      selected.fields = selectFields(rows);
      return selected;
    }
    StructColumn kept = keep(rows);
    if (selected.nullCount() == 0) {
      selected.fields = kept.fields();
    } else {
      selected.present = kept;
    }
    return selected;
  }

  @Override
  public StructColumn select(int[] rows, int count) {
    return select(new RowMap(rows, count));
  }

  /** Those of the selected rows that are not NULL. */
  private StructColumn keep(RowMap rows) {
    StructColumn source = present();
    int[] ranks = nullCount() == 0 ? null : ranks();
    int[] kept = new int[rows.present];
    int count = 0;
    boolean moved = false;
    for (int i = 0; i < rows.present; i++) {
      int rank = ranks == null ? rows.from[i] : ranks[rows.from[i]];
      if (rank >= 0) {
        moved |= rank != count;
        kept[count++] = rank;
      }
    }
    return moved || count < source.size() ? source.select(kept, count) : source;
  }

  /** Each row's place among those that are not NULL, or -1. */
  private int[] ranks() {
    int[] ranks = new int[size()];
    for (int row = 0, next = 0; row < ranks.length; row++) {
      ranks[row] = isNull(row) ? -1 : next++;
    }
    return ranks;
  }

  private List<Column> selectFields(RowMap rows) {
    return fields().stream().map(field -> field.select(rows)).toList();
  }

  @Override
  void allocate(int capacity) {}

  @Override
  void clear(int row) {}

  @Override
  public void copyBorrowed() {
    storedFields().forEach(Column::copyBorrowed);
  }
}
