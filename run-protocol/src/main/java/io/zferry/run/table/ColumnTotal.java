package io.zferry.run.table;

import io.zferry.options.ReadOption;
import io.zferry.options.Reconciliation;
import io.zferry.run.stats.TableStats.ColumnStats;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The exact total that a staged integer or decimal column must have.
 *
 * @param path the structs and lists that hold the column, outermost first, and then the column
 */
public record ColumnTotal(List<ColumnSpec> path, BigDecimal expected) {
  /**
   * The totals that a load compares, grouped by the innermost list that holds them. One query can
   * add up each group.
   */
  public static List<List<ColumnTotal>> groups(LoadRequest load) {
    if (load.options().get(ReadOption.RECONCILE).equals(Optional.of(Reconciliation.COUNT))) {
      return List.of();
    }
    Map<String, BigDecimal> expected = new HashMap<>();
    for (ColumnStats column : load.expected().columns()) {
      if (column.total() != null) {
        expected.put(column.name(), column.total());
      }
    }
    Map<String, List<ColumnTotal>> groups = new LinkedHashMap<>();
    for (List<ColumnSpec> path : numbers(List.of(), load.schema().columns()).toList()) {
      BigDecimal sum = expected.get(name(path));
      if (sum != null) {
        ColumnTotal total = new ColumnTotal(path, sum);
        String list = name(path.subList(0, total.listDepth()));
        groups.computeIfAbsent(list, absent -> new ArrayList<>()).add(total);
      }
    }
    return List.copyOf(groups.values());
  }

  private static Stream<List<ColumnSpec>> numbers(
      List<ColumnSpec> above, List<ColumnSpec> columns) {
    return columns.stream()
        .flatMap(
            column -> {
              List<ColumnSpec> path = Stream.concat(above.stream(), Stream.of(column)).toList();
              return column.type().isExactNumber()
                  ? Stream.of(path)
                  : numbers(path, column.type().fields());
            });
  }

  private static String name(List<ColumnSpec> path) {
    return path.stream().map(ColumnSpec::name).collect(Collectors.joining("."));
  }

  public ColumnType type() {
    return path.get(path.size() - 1).type();
  }

  /** How many steps of the path lead to the innermost list, which is 0 outside all lists. */
  private int listDepth() {
    int depth = path.size();
    while (depth > 0 && path.get(depth - 1).type().kind() != ColumnType.Kind.LIST) {
      depth--;
    }
    return depth;
  }

  /** The names that lead from a row to each list, from its item to the next, and to the column. */
  public List<List<String>> steps() {
    List<List<String>> steps = new ArrayList<>();
    List<String> step = new ArrayList<>();
    for (ColumnSpec column : path) {
      step.add(column.name());
      if (column.type().kind() != ColumnType.Kind.STRUCT) {
        steps.add(List.copyOf(step));
        step.clear();
      }
    }
    return steps;
  }

  /** Fails unless the warehouse's total is the expected one. */
  public void reconcile(LoadRequest load, BigDecimal staged) {
    load.reconcile("total of " + name(path), expected, staged);
  }
}
