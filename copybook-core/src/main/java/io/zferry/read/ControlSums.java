package io.zferry.read;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.Column;
import io.zferry.batch.ListColumn;
import io.zferry.batch.StructColumn;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.DatasetLayout.TotalCheck;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.TableSchema;
import io.zferry.stats.StatsCollector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sums the columns whose totals a header or trailer states, before any flattening. */
public final class ControlSums {
  private final Map<Integer, Sum> sums = new TreeMap<>();

  /** The indexes of the columns down to the summed one. */
  private record Sum(int table, List<Integer> path, StatsCollector tally) {}

  public ControlSums(DatasetLayout layout) {
    for (int index = 0; index < layout.checks().size(); index++) {
      if (layout.checks().get(index) instanceof TotalCheck check) {
        List<ColumnSpec> level = layout.tables().get(check.table()).schema().columns();
        List<ColumnSpec> summed = List.of();
        List<Integer> path = new ArrayList<>();
        for (String name : check.column()) {
          int place = level.stream().map(ColumnSpec::name).toList().indexOf(name);
          path.add(place);
          summed = List.of(level.get(place));
          level = level.get(place).type().fields();
        }
        sums.put(index, new Sum(check.table(), path, new StatsCollector(new TableSchema(summed))));
      }
    }
  }

  public void add(int table, StructColumn rows) {
    for (Sum sum : sums.values()) {
      if (sum.table == table) {
        Column column = rows;
        for (int place : sum.path) {
          column =
              (column instanceof ListColumn list ? list.items() : (StructColumn) column)
                  .fields()
                  .get(place);
        }
        sum.tally.add(new StructColumn(List.of(column), column.size()));
      }
    }
  }

  public Map<Integer, BigDecimal> sums() {
    Map<Integer, BigDecimal> totals = new TreeMap<>();
    sums.forEach(
        (index, sum) ->
            totals.put(index, requireNonNull(sum.tally.totals().columns().get(0).total())));
    return totals;
  }
}
