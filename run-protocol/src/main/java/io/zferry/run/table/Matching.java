package io.zferry.run.table;

import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.options.Assignment;
import io.zferry.options.Constant;
import io.zferry.options.DeleteLimit;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.schema.ColumnPath;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * How a merge or an overwrite finds the table's rows that its input is about.
 *
 * @param columns the key of a merge, or the columns by which an overwrite replaces rows. A struct's
 *     member is named with the structs around it, joined by points
 * @param constants the values of those columns that are the same in every row
 * @param deleteWhen a row with any of these values deletes its key
 */
public record Matching(
    List<String> columns,
    List<ColumnValue> constants,
    boolean deleteMissing,
    List<ColumnValue> deleteWhen,
    boolean history,
    DeleteLimit limit) {

  private static final List<ReadOption<?>> OF_MERGE =
      List.of(
          ReadOption.KEY, ReadOption.DELETE_MISSING, ReadOption.DELETE_WHEN, ReadOption.HISTORY);

  /** Whether an option says how rows are matched, and so changes none of the input's. */
  public static boolean isOption(String name) {
    return ReadOption.BY.name().equals(name)
        || OF_MERGE.stream().anyMatch(option -> option.name().equals(name));
  }

  /** Refuses options that do not fit the mode or the columns, before any record is read. */
  public static void check(Mode mode, ReadOptions options, DatasetLayout layout) {
    requireFitting(mode, options);
    if (mode.matchesRows()) {
      layout.tables().forEach(table -> of(mode, options, table));
    }
  }

  /** Refuses options that a mode lacks, or that would have no effect in it. */
  public static void requireFitting(Mode mode, ReadOptions options) {
    boolean hasChildren = options.has(ReadOption.CHILD_TABLES);
    for (ReadOption<?> option : OF_MERGE) {
      if (!(hasChildren && option == ReadOption.KEY)) {
        requireMode(mode, Mode.MERGE, option, options);
      }
    }
    if (hasChildren && options.has(ReadOption.HISTORY)) {
      throw ZferryException.setup(
          "%s cannot be used with %s, because the history would lack the changes of the child rows.",
          ReadOption.HISTORY, ReadOption.CHILD_TABLES);
    }
    requireMode(mode, Mode.OVERWRITE, ReadOption.BY, options);
    if (mode.matchesRows() && options.all(naming(mode)).isEmpty()) {
      throw ZferryException.setup(
          "%s needs %s, to say which rows %s.",
          named(mode), naming(mode), mode == Mode.MERGE ? "are the same" : "are replaced");
    }
    if (mode == Mode.REPLACE
        && options
            .get(ReadOption.MAX_DELETES)
            .filter(limit -> !limit.equals(DeleteLimit.UNLIMITED))
            .isPresent()) {
      throw ZferryException.setup(
          "%s deletes every row, so %s cannot guard it. Use %s.",
          named(mode), ReadOption.MAX_DELETES, ReadOption.MIN_ROWS);
    }
    if (mode == Mode.MERGE && options.has(ReadOption.SPLIT_TABLES)) {
      throw ZferryException.setup(
          "%s cannot be used with %s, because each record type has a key of its own. Use %s, or merge all types into one table.",
          named(mode), ReadOption.SPLIT_TABLES, named(Mode.OVERWRITE));
    }
  }

  private static void requireMode(
      Mode mode, Mode needed, ReadOption<?> option, ReadOptions options) {
    if (mode != needed && options.get(option).filter(value -> !value.equals(false)).isPresent()) {
      throw ZferryException.setup("%s needs %s.", option, named(needed));
    }
  }

  private static OptionRef named(Mode mode) {
    return OptionRef.option("mode", mode.name().toLowerCase(Locale.ROOT));
  }

  private static ReadOption<List<String>> naming(Mode mode) {
    return mode == Mode.MERGE ? ReadOption.KEY : ReadOption.BY;
  }

  /** Finds the columns that the options of a merge or an overwrite name. */
  public static Matching of(Mode mode, ReadOptions options, Layout layout) {
    ReadOption<List<String>> naming = naming(mode);
    List<String> columns =
        options.all(naming).stream()
            .flatMap(List::stream)
            .flatMap(
                name -> unmasked(layout, options, naming.with(name), name, Mask.TOKEN).stream())
            .map(ColumnSpec::name)
            .distinct()
            .toList();
    return new Matching(
        columns,
        constants(options, layout, columns),
        options.has(ReadOption.DELETE_MISSING),
        options.all(ReadOption.DELETE_WHEN).stream()
            .map(rule -> value(layout, options, rule))
            .toList(),
        options.has(ReadOption.HISTORY),
        options.get(ReadOption.MAX_DELETES).orElse(DeleteLimit.DEFAULT));
  }

  private static List<ColumnValue> constants(
      ReadOptions options, Layout layout, List<String> columns) {
    List<ColumnValue> values = new ArrayList<>();
    for (Constant constant : options.all(ReadOption.CONSTANT)) {
      ColumnSpec column =
          columns(layout, options, ReadOption.CONSTANT.with(constant.name()), constant.name())
              .get(0)
              .spec();
      if (columns.contains(column.name())) {
        values.add(ColumnValue.of(column, constant.text()));
      }
    }
    return values;
  }

  private static ColumnValue value(Layout layout, ReadOptions options, Assignment rule) {
    OptionRef given = ReadOption.DELETE_WHEN.with(rule.name() + "=" + rule.value());
    List<ColumnSpec> columns = unmasked(layout, options, given, rule.name(), Mask.NONE);
    if (columns.size() > 1) {
      throw ZferryException.setup("%s: that is a group. Name one of its fields.", given);
    }
    try {
      return ColumnValue.of(columns.get(0), rule.value());
    } catch (ZferryException wrong) {
      throw wrong.reworded("%s: %s.", given, wrong);
    }
  }

  /** Refuses a column whose mask has lost what rows would be matched by. */
  private static List<ColumnSpec> unmasked(
      Layout layout, ReadOptions options, OptionRef given, String name, Mask allowed) {
    List<ColumnPath> paths = columns(layout, options, given, name);
    paths.forEach(path -> layout.requireUnmasked(path.spec(), allowed, given));
    return paths.stream()
        .map(
            path ->
                options.has(ReadOption.FLATTEN)
                    ? path.spec()
                    : new ColumnSpec(
                        path.toString(), path.spec().type(), path.spec().description()))
        .toList();
  }

  /** The column of this name, or else the columns of the field or group of this name. */
  private static List<ColumnPath> columns(
      Layout layout, ReadOptions options, OptionRef given, String name) {
    List<ColumnPath> found =
        layout
            .column(name)
            .orElseThrow(
                () -> ZferryException.setup("%s: %s has no such column.", given, layout.name()))
            .leaves();
    List<ColumnPath> all = ColumnPath.all(layout.schema().columns());
    for (ColumnPath column : found) {
      if (column.spec().type().isNested()) {
        throw ZferryException.setup("%s: rows cannot be matched by an OCCURS.", given);
      } else if (column.spec().type().equals(ColumnType.DOUBLE)) {
        throw ZferryException.setup(
            "%s: rows cannot be matched by a floating-point column.", given);
      } else if (column.steps().size() > 1
          && options.has(ReadOption.FLATTEN)
          && all.stream()
              .anyMatch(
                  other ->
                      !other.equals(column)
                          && !other.spec().type().isNested()
                          && other.spec().name().equalsIgnoreCase(column.spec().name()))) {
        throw ZferryException.setup(
            "%s: several columns are named %s. Give this one its own name with %s.",
            given, column.spec().name(), ReadOption.RENAME);
      }
    }
    return found;
  }

  /** The same for a child table, which has its parent's key among its top-level columns. */
  public Matching ofChild() {
    return new Matching(
        columns.stream().map(name -> name.substring(name.lastIndexOf('.') + 1)).toList(),
        constants,
        deleteMissing,
        List.of(),
        false,
        limit);
  }

  /** The condition that a staged row deletes its key. */
  String deletes(SqlDialect dialect) {
    return deleteWhen.stream()
        .map(value -> " OR " + value.condition(dialect))
        .collect(Collectors.joining("", "FALSE", ""));
  }
}
