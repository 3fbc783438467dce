package io.zferry.warehouse;

import io.zferry.run.stats.TableStats.ColumnStats;
import io.zferry.run.stats.TableStats.Profile;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import io.zferry.stats.Bounds;
import io.zferry.stats.ColumnTotals;
import io.zferry.stats.TableTotals;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;

/** Names the counts and totals of each column. */
public final class ColumnStatistics {
  private final Iterator<ColumnTotals> figures;
  private final Predicate<ColumnType> totalled;
  private final List<ColumnStats> columns = new ArrayList<>();

  private ColumnStatistics(TableTotals totals, Predicate<ColumnType> totalled) {
    figures = totals.columns().iterator();
    this.totalled = totalled;
  }

  /**
   * The stats of each column of a schema, which may leave out the last columns of the totals.
   *
   * @param totalled the types whose totals are kept
   */
  public static List<ColumnStats> of(
      TableSchema schema, TableTotals totals, Predicate<ColumnType> totalled) {
    ColumnStatistics all = new ColumnStatistics(totals, totalled);
    all.add("", schema.columns());
    return List.copyOf(all.columns);
  }

  private void add(String prefix, List<ColumnSpec> specs) {
    for (ColumnSpec spec : specs) {
      ColumnTotals column = figures.next();
      columns.add(
          new ColumnStats(
              prefix + spec.name(),
              column.nulls(),
              column.leadingSpaces(),
              totalled.test(spec.type()) ? column.total() : null,
              profile(spec.type(), column)));
      add(prefix + spec.name() + ".", spec.type().fields());
    }
  }

  private static Profile profile(ColumnType type, ColumnTotals column) {
    Bounds bounds = column.bounds();
    if (bounds == null) {
      return new Profile(type.label(), column.values(), null, null, null, null);
    }
    if (Bounds.areLengths(type)) {
      return new Profile(
          type.label(),
          column.values(),
          null,
          null,
          bounds.least().intValue(),
          bounds.greatest().intValue());
    }
    String min = Bounds.spell(type, bounds.least());
    String max = Bounds.spell(type, bounds.greatest());
    return new Profile(type.label(), column.values(), min, max, null, null);
  }
}
