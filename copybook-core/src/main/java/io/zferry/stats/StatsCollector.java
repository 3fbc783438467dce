package io.zferry.stats;

import io.zferry.batch.Column;
import io.zferry.batch.ListColumn;
import io.zferry.batch.StructColumn;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the null counts, control totals and ranges of the batches of one table. */
public final class StatsCollector {
  private final List<ColumnTally> columns = new ArrayList<>();
  private long rows;

  private static final class ColumnTally {
    private final @Nullable ColumnAccumulator accumulator;
    private long values;
    private long nulls;
    private long leadingSpaces;

    ColumnTally(ColumnType type) {
      accumulator = ColumnAccumulator.of(type);
    }

    void add(Column column, int absent) {
      values += absent + column.size();
      nulls += absent + column.nullCount();
      leadingSpaces += column.leadingSpacesCount();
      if (accumulator != null && column.nullCount() < column.size()) {
        accumulator.add(column);
      }
    }

    ColumnTotals totals() {
      return accumulator == null
          ? new ColumnTotals(values, nulls, leadingSpaces, null, null)
          : new ColumnTotals(
              values, nulls, leadingSpaces, accumulator.total(), accumulator.bounds());
    }
  }

  public StatsCollector(TableSchema schema) {
    declare(schema.columns());
  }

  private void declare(List<ColumnSpec> specs) {
    for (ColumnSpec spec : specs) {
      columns.add(new ColumnTally(spec.type()));
      declare(spec.type().fields());
    }
  }

  public void add(StructColumn batch) {
    rows += batch.size();
    add(batch, 0, columns.iterator());
  }

  /** The members are NULL in {@code absent} more rows, where a struct above them is. */
  private static void add(StructColumn struct, int absent, Iterator<ColumnTally> tallies) {
    for (Column column : struct.fields()) {
      tallies.next().add(column, absent);
      if (column instanceof StructColumn members) {
        add(members.present(), absent + members.nullCount(), tallies);
      } else if (column instanceof ListColumn list) {
        add(list.items(), 0, tallies);
      }
    }
  }

  public TableTotals totals() {
    return new TableTotals(rows, columns.stream().map(ColumnTally::totals).toList());
  }
}
