package io.zferry.shape;

import io.zferry.batch.Column;
import io.zferry.batch.ListColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.RowMap;
import io.zferry.batch.StructColumn;
import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnPath;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Takes the lists out of a table. Each becomes a table with the parent's key, the number of each
 * enclosing occurrence, and its own members.
 */
final class ChildTables {
  private static final String OCCURRENCE = "occurrence";

  /**
   * One of the tables.
   *
   * @param path the names of the structs and lists down to its own list
   */
  record Child(List<String> path, TableSchema schema) {}

  private final List<ColumnSpec> columns;
  private final List<ColumnPath> key;
  private final List<Child> children = new ArrayList<>();

  ChildTables(Layout parent, ReadOptions options) {
    columns = parent.schema().columns();
    key = columns.stream().anyMatch(ChildTables::hasList) ? key(parent, options) : List.of();
    collect(columns, List.of(), key.stream().map(ColumnPath::spec).toList());
  }

  /** An overwrite finds a child's old rows by the same columns as the parent's. */
  private static List<ColumnPath> key(Layout parent, ReadOptions options) {
    if (options.all(ReadOption.KEY).isEmpty()) {
      throw ZferryException.setup(
          "%s needs %s, to tie each child row to its parent. If the records have no key, add one with %s.",
          ReadOption.CHILD_TABLES, ReadOption.KEY, ReadOption.OFFSET_COLUMN);
    }
    return Stream.of(ReadOption.KEY, ReadOption.BY)
        .flatMap(
            option ->
                options.all(option).stream()
                    .flatMap(List::stream)
                    .flatMap(name -> leaves(parent, option.with(name), name)))
        .distinct()
        .toList();
  }

  private static Stream<ColumnPath> leaves(Layout parent, OptionRef given, String name) {
    List<ColumnPath> leaves =
        parent
            .column(name)
            .filter(path -> !hasList(path.spec()))
            .orElseThrow(
                () ->
                    ZferryException.setup(
                        "%s: %s has no such column outside its OCCURS.", given, parent.name()))
            .leaves();
    leaves.forEach(leaf -> parent.requireUnmasked(leaf.spec(), Mask.TOKEN, given));
    return leaves.stream();
  }

  private static boolean isList(ColumnSpec column) {
    return column.type().kind() == ColumnType.Kind.LIST;
  }

  private void collect(List<ColumnSpec> members, List<String> above, List<ColumnSpec> inherited) {
    for (ColumnSpec member : members) {
      List<String> path = plus(above, List.of(member.name()));
      List<ColumnSpec> leading = inherited;
      if (isList(member)) {
        String meaning = "The number of the occurrence of " + member.name() + ", from 1";
        children.add(
            new Child(
                path,
                distinct(
                    member,
                    plus(
                        plus(
                            inherited,
                            List.of(new ColumnSpec(OCCURRENCE, ColumnType.INTEGER, meaning))),
                        without(member.type().fields())))));
        leading =
            plus(
                inherited,
                List.of(
                    new ColumnSpec(member.name() + "_" + OCCURRENCE, ColumnType.INTEGER, meaning)));
      }
      collect(member.type().fields(), path, leading);
    }
  }

  private static TableSchema distinct(ColumnSpec list, List<ColumnSpec> columns) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (ColumnSpec column : columns) {
      if (!names.add(column.name())) {
        throw ZferryException.setup(
            "%s gives the table of %s two columns named %s. Change one with %s.",
            ReadOption.CHILD_TABLES, list.name(), column.name(), ReadOption.RENAME);
      }
    }
    return new TableSchema(columns);
  }

  private static <T> List<T> plus(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** Whether a column is a list, or a struct of nothing else. */
  private static boolean vanishes(ColumnSpec column) {
    return isList(column)
        || column.type().isNested()
            && column.type().fields().stream().allMatch(ChildTables::vanishes);
  }

  private static List<ColumnSpec> without(List<ColumnSpec> members) {
    return members.stream()
        .filter(member -> !vanishes(member))
        .map(
            member ->
                member.type().isNested()
                    ? new ColumnSpec(
                        member.name(),
                        ColumnType.struct(without(member.type().fields())),
                        member.description())
                    : member)
        .toList();
  }

  TableSchema parent() {
    return new TableSchema(without(columns));
  }

  List<Child> children() {
    return children;
  }

  /** The parent's batch, and then each child's. */
  List<StructColumn> split(StructColumn rows) {
    List<Column> keys = new ArrayList<>();
    for (ColumnPath path : key) {
      Column column = rows;
      for (int step : path.steps()) {
        column = ((StructColumn) column).fields().get(step);
      }
      keys.add(column);
    }
    List<StructColumn> batches = new ArrayList<>();
    StructColumn parent = strip(columns, rows, keys, batches);
    batches.add(0, parent);
    return batches;
  }

  /** A struct without its lists, whose rows go to {@code batches} in the order of the children. */
  private static StructColumn strip(
      List<ColumnSpec> members,
      StructColumn struct,
      List<Column> keys,
      List<StructColumn> batches) {
    List<Column> kept = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      ColumnSpec member = members.get(i);
      Column column = struct.fields().get(i);
      if (column instanceof ListColumn list) {
        unnest(member.type().fields(), list, keys, batches);
      } else if (column instanceof StructColumn inner && hasList(member)) {
        column = strip(member.type().fields(), inner, keys, batches);
      }
      if (!vanishes(member)) {
        kept.add(column);
      }
    }
    StructColumn stripped = new StructColumn(kept, struct.size());
    stripped.setNulls(struct.nulls(), struct.nullCount());
    return stripped;
  }

  private static boolean hasList(ColumnSpec column) {
    return isList(column) || column.type().fields().stream().anyMatch(ChildTables::hasList);
  }

  private static void unnest(
      List<ColumnSpec> members, ListColumn list, List<Column> keys, List<StructColumn> batches) {
    int count = list.items().size();
    int[] parents = new int[count];
    LongColumn numbers = new LongColumn();
    numbers.reset(count);
    for (int row = 0; row < list.size(); row++) {
      for (int item = list.offsets()[row], number = 1; item < list.offsets()[row + 1]; item++) {
        parents[item] = row;
        numbers.values()[item] = number++;
      }
    }
    RowMap spread = new RowMap(parents, count);
    List<Column> leading =
        plus(keys.stream().map(column -> column.select(spread)).toList(), List.of(numbers));
    int place = batches.size();
    StructColumn own = strip(members, list.items(), leading, batches);
    batches.add(place, new StructColumn(plus(leading, own.fields()), count));
  }
}
