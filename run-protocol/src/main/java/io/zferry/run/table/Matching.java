package io.zferry.run.table;

import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.options.Assignment;
import io.zferry.options.Constant;
import io.zferry.options.DeleteLimit;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * How a merge or an overwrite finds the table's rows that its input is about.
 *
 * @param columns the key of a merge, or the columns by which an overwrite replaces rows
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
    for (ReadOption<?> option : OF_MERGE) {
      requireMode(mode, Mode.MERGE, option, options);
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
            .flatMap(name -> unmasked(layout, naming.with(name), name, Mask.TOKEN).stream())
            .map(ColumnSpec::name)
            .distinct()
            .toList();
    return new Matching(
        columns,
        constants(options, layout, columns),
        options.has(ReadOption.DELETE_MISSING),
        options.all(ReadOption.DELETE_WHEN).stream().map(rule -> value(layout, rule)).toList(),
        options.has(ReadOption.HISTORY),
        options.get(ReadOption.MAX_DELETES).orElse(DeleteLimit.DEFAULT));
  }

  private static List<ColumnValue> constants(
      ReadOptions options, Layout layout, List<String> columns) {
    List<ColumnValue> values = new ArrayList<>();
    for (Constant constant : options.all(ReadOption.CONSTANT)) {
      ColumnSpec column =
          columns(layout, ReadOption.CONSTANT.with(constant.name()), constant.name()).get(0);
      if (columns.contains(column.name())) {
        values.add(ColumnValue.of(column, constant.text()));
      }
    }
    return values;
  }

  private static ColumnValue value(Layout layout, Assignment rule) {
    OptionRef given = ReadOption.DELETE_WHEN.with(rule.name() + "=" + rule.value());
    List<ColumnSpec> columns = unmasked(layout, given, rule.name(), Mask.NONE);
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
      Layout layout, OptionRef given, String name, Mask allowed) {
    List<ColumnSpec> found = columns(layout, given, name);
    for (Field field : layout.items().stream().flatMap(Item::privateFields).toList()) {
      if (field.mask() != allowed
          && field.columns().stream().anyMatch(column -> found.contains(column))) {
        throw ZferryException.setup(
            "%s: rows cannot be matched by %s, because of %s.",
            given,
            field.name().path(),
            ReadOption.MASK.with(field.name().cobol() + "=" + field.mask()));
      }
    }
    return found;
  }

  /** The column of this name, or else the columns of the field or group of this name. */
  private static List<ColumnSpec> columns(Layout layout, OptionRef given, String name) {
    List<ColumnSpec> all = layout.schema().columns();
    List<ColumnSpec> found =
        all.stream().filter(column -> column.name().equalsIgnoreCase(name)).toList();
    if (found.isEmpty()) {
      List<Item> items = layout.walk().filter(item -> isCalled(item, name)).toList();
      if (items.size() > 1) {
        throw ZferryException.setup(
            "%s: several fields have that name. Give the column's name.", given);
      }
      found =
          items.isEmpty()
              ? all.stream()
                  .filter(column -> column.name().equalsIgnoreCase(ColumnNames.sanitize(name)))
                  .toList()
              : items.get(0).columns();
    }
    if (found.isEmpty()) {
      throw ZferryException.setup("%s: %s has no such column.", given, layout.name());
    }
    if (!all.containsAll(found) || found.stream().anyMatch(column -> column.type().isNested())) {
      throw ZferryException.setup(
          "%s: rows cannot be matched by a nested column. Set %s, and name elementary fields.",
          given, ReadOption.FLATTEN);
    }
    if (found.stream().anyMatch(column -> column.type().equals(ColumnType.DOUBLE))) {
      throw ZferryException.setup("%s: rows cannot be matched by a floating-point column.", given);
    }
    return found;
  }

  private static boolean isCalled(Item item, String name) {
    return item instanceof Field field
        ? field.name().cobol().equalsIgnoreCase(name)
        : item instanceof Group group && group.name().cobol().equalsIgnoreCase(name);
  }
}
