package io.zferry.shape;

import io.zferry.batch.Flattener;
import io.zferry.batch.StructColumn;
import io.zferry.error.ZferryException;
import io.zferry.filter.RowFilter;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Turns decoded batches into those of the output tables: filters, splits and flattens them. */
public final class Shaper {
  /** Takes a batch of the output table with this index. */
  public interface Output {
    void rows(int table, StructColumn rows) throws IOException;
  }

  private final boolean flatten;
  private final List<RowFilter> filters = new ArrayList<>();
  private final List<ChildTables> splits = new ArrayList<>();
  private final List<OutputTable> nested = new ArrayList<>();

  /** The index of each layout's own output table, which its children follow. */
  private final int[] first;

  private long filtered;
  private long childRows;

  /** Makes a shaper for one thread, or refuses options that do not fit the layout. */
  public Shaper(DatasetLayout layout, ReadOptions options) {
    flatten = options.has(ReadOption.FLATTEN);
    List<TableSchema> decoded = layout.tables().stream().map(Layout::schema).toList();
    List<String> conditions = options.all(ReadOption.WHERE);
    first = new int[decoded.size()];
    for (int table = 0; table < decoded.size(); table++) {
      if (!conditions.isEmpty()) {
        Layout own = layout.tables().get(table);
        filters.add(
            new RowFilter(
                conditions,
                decoded.get(table),
                decoded,
                column -> own.requireUnmasked(column, Mask.NONE)));
      }
      String name = layout.tables().get(table).name();
      first[table] = nested.size();
      add(
          new OutputTable(
              name,
              options.has(ReadOption.SPLIT_TABLES) ? name : "",
              decoded.get(table),
              table,
              false),
          layout.tables().get(table),
          options);
    }
    Set<String> suffixes = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (OutputTable table : nested) {
      if (!suffixes.add(table.suffix())) {
        throw ZferryException.setup(
            "%s gives two tables the name %s. Change one with %s.",
            ReadOption.CHILD_TABLES, table.suffix(), ReadOption.RENAME);
      }
    }
  }

  private void add(OutputTable whole, Layout layout, ReadOptions options) {
    if (!options.has(ReadOption.CHILD_TABLES)) {
      nested.add(whole);
      return;
    }
    ChildTables split = new ChildTables(layout, options);
    splits.add(split);
    nested.add(
        new OutputTable(whole.name(), whole.suffix(), split.parent(), whole.layout(), false));
    Map<String, Long> uses =
        split.children().stream()
            .collect(Collectors.groupingBy(Shaper::ownName, Collectors.counting()));
    for (ChildTables.Child child : split.children()) {
      String name =
          uses.getOrDefault(ownName(child), 1L) == 1
              ? ownName(child)
              : String.join("_", child.path());
      String suffix = whole.suffix().isEmpty() ? name : whole.suffix() + "_" + name;
      nested.add(
          new OutputTable(whole.name() + "_" + name, suffix, child.schema(), whole.layout(), true));
    }
  }

  private static String ownName(ChildTables.Child child) {
    return child.path().get(child.path().size() - 1);
  }

  public List<OutputTable> tables() {
    return nested.stream()
        .map(
            table ->
                flatten
                    ? new OutputTable(
                        table.name(),
                        table.suffix(),
                        Flattener.schema(table.schema()),
                        table.layout(),
                        table.isChild())
                    : table)
        .toList();
  }

  /** Hands on what a batch of one layout gives, leaving out empty batches. */
  public void shape(int layout, StructColumn decoded, Output output) throws IOException {
    StructColumn rows = filters.isEmpty() ? decoded : filters.get(layout).apply(decoded);
    filtered += decoded.size() - rows.size();
    List<StructColumn> batches = splits.isEmpty() ? List.of(rows) : splits.get(layout).split(rows);
    for (int i = 0; i < batches.size(); i++) {
      StructColumn batch = batches.get(i);
      int table = first[layout] + i;
      childRows += i == 0 ? 0 : batch.size();
      if (batch.size() > 0) {
        output.rows(table, flatten ? Flattener.batch(nested.get(table).schema(), batch) : batch);
      }
    }
  }

  public Shaped counts() {
    return new Shaped(filtered, childRows);
  }
}
