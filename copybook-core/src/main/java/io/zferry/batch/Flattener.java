package io.zferry.batch;

import io.zferry.error.ZferryException;
import io.zferry.layout.Limits;
import io.zferry.options.ReadOption;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Turns structs and lists into flat columns. A column keeps its own name, with the numbers of its
 * occurrence after it; where that name stands twice, its groups' names go in front.
 */
public final class Flattener {
  private Flattener() {}

  private record Leaf(String groups, String name, ColumnSpec spec) {}

  public static TableSchema schema(TableSchema nested) {
    if (width(nested.columns()) > Limits.COLUMNS) {
      throw ZferryException.setup(
          "%s would give more than the limit of %s columns. Remove that option, or leave out the large tables with %s",
          ReadOption.FLATTEN, Limits.COLUMNS, ReadOption.OMIT);
    }
    List<Leaf> leaves = new ArrayList<>();
    collect(nested.columns(), "", "", leaves);
    Map<String, Long> uses =
        leaves.stream()
            .collect(
                Collectors.groupingBy(
                    leaf -> leaf.name.toUpperCase(Locale.ROOT), Collectors.counting()));
    ColumnNames names = new ColumnNames();
    List<ColumnSpec> columns = new ArrayList<>();
    for (Leaf leaf : leaves) {
      boolean unique = uses.getOrDefault(leaf.name.toUpperCase(Locale.ROOT), 1L) == 1;
      columns.add(
          new ColumnSpec(
              names.claim(unique ? leaf.name : leaf.groups + leaf.name),
              leaf.spec.type(),
              leaf.spec.description()));
    }
    return new TableSchema(columns);
  }

  /** How many flat columns these would give. */
  public static double width(List<ColumnSpec> specs) {
    return specs.stream()
        .map(ColumnSpec::type)
        .mapToDouble(
            type -> type.isNested() ? Math.max(1, type.maxItems()) * width(type.fields()) : 1)
        .sum();
  }

  private static void collect(
      List<ColumnSpec> specs, String groups, String numbers, List<Leaf> leaves) {
    for (ColumnSpec spec : specs) {
      ColumnType type = spec.type();
      String inner = groups + spec.name() + "_";
      switch (type.kind()) {
        case STRUCT -> collect(type.fields(), inner, numbers, leaves);
        case LIST ->
            IntStream.rangeClosed(1, type.maxItems())
                .forEach(item -> collect(type.fields(), inner, numbers + "_" + item, leaves));
        default -> leaves.add(new Leaf(groups, spec.name() + numbers, spec));
      }
    }
  }

  /** The flat form of a batch of the nested schema. Occurrences that a row lacks are NULL. */
  public static StructColumn batch(TableSchema nested, StructColumn batch) {
    List<Column> flat = new ArrayList<>();
    flatten(nested.columns(), batch, flat);
    return new StructColumn(flat, batch.size());
  }

  private static void flatten(List<ColumnSpec> specs, StructColumn struct, List<Column> flat) {
    for (int i = 0; i < specs.size(); i++) {
      ColumnType type = specs.get(i).type();
      Column column = struct.fields().get(i);
      if (column instanceof StructColumn members) {
        flatten(type.fields(), members, flat);
      } else if (column instanceof ListColumn list) {
        int[] rows = new int[list.size()];
        for (int item = 0; item < type.maxItems(); item++) {
          for (int row = 0; row < rows.length; row++) {
            rows[row] = item < list.length(row) ? list.offsets()[row] + item : -1;
          }
          flatten(type.fields(), list.items().select(rows, rows.length), flat);
        }
      } else {
        flat.add(column);
      }
    }
  }
}
