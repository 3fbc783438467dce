package io.zferry.run.table;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.run.stats.RowChanges;
import io.zferry.schema.ColumnSpec;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Replaces the rows of a table that have the input's values in some columns.
 *
 * @param values the input's values. They come from all of a run's tables, since a corrected day may
 *     lack a record type that it had
 * @param rows how many rows it inserts
 * @param isOfMerge whether the table is the child of one that is merged, and that the guards
 *     protect
 */
public record Overwrite(StagedTable table, Values values, long rows, boolean isOfMerge) {
  /**
   * The overwrite of one of a run's tables. If the first is merged, this one is its child table. It
   * then replaces the rows of every parent that the input has, or that the merge deletes.
   */
  public static Overwrite of(
      StagedTable table, List<StagedTable> all, Function<String, FirstRow> query) {
    StagedTable parent = all.get(0);
    long written = table.load().expected().rowsWritten();
    if (parent.load().table().mode() != TableTarget.Mode.MERGE) {
      return new Overwrite(table, values(all), written, false);
    }
    if (parent.matching().deleteWhen().isEmpty()) {
      return new Overwrite(table, values(List.of(parent)), written, true);
    }
    String kept =
        "(SELECT * FROM %s AS zferry_child WHERE NOT EXISTS (SELECT 1 FROM (SELECT %s FROM %s WHERE %s) AS zferry_parent WHERE %s))"
            .formatted(
                table.staged(),
                parent.keys("%s AS %a", ", "),
                parent.staged(),
                parent.matching().deletes(table.dialect()),
                table.keys("zferry_parent.%a = zferry_child.%s", " AND "));
    return new Overwrite(
        new StagedTable(table.load(), table.dialect(), table.table(), kept, table.reach()),
        values(List.of(parent)),
        query.apply("SELECT COUNT(*) FROM " + kept).count(0),
        true);
  }

  /**
   * The distinct values of the columns that some tables are overwritten by.
   *
   * @param sql a relation of them
   * @param hasRows whether the input has any row
   */
  public record Values(String sql, boolean hasRows) {
    /** The relation's name for one of the columns. */
    public static String column(int index) {
      return KeyColumns.alias(index);
    }
  }

  /** An input with no rows has no values, unless constants give them all. */
  public static Values values(List<StagedTable> tables) {
    boolean hasRows = tables.stream().anyMatch(each -> each.load().expected().rowsWritten() > 0);
    Matching matching = tables.get(0).matching();
    SqlDialect dialect = tables.get(0).dialect();
    if (!hasRows && matching.constants().size() == matching.columns().size()) {
      return new Values(
          matching.constants().stream()
              .map(
                  value ->
                      value.literal(dialect)
                          + " AS "
                          + Values.column(matching.columns().indexOf(value.column().name())))
              .collect(Collectors.joining(", ", "(SELECT ", ")")),
          false);
    }
    return new Values(
        tables.stream()
            .map(each -> "SELECT " + each.keys("%s AS %a", ", ") + " FROM " + each.staged())
            .collect(Collectors.joining(" UNION ALL ", "(SELECT DISTINCT * FROM (", "))")),
        hasRows);
  }

  /** Counts what it would do, and refuses an overwrite that breaks a guard. No row is "updated". */
  public RowChanges count(Function<String, FirstRow> query) {
    LoadRequest load = table.load();
    String name = load.table().name();
    FirstRow found =
        query.apply(
            String.join(
                " ",
                "SELECT (SELECT COUNT(*) FROM "
                    + table.staged()
                    + " WHERE "
                    + table.keys("%s IS NULL", " OR ")
                    + "),",
                "(SELECT COUNT(*) " + table.rows(isReplaced()) + ")"));
    if (found.count(0) > 0) {
      throw ZferryException.data(
          "Table %s cannot be overwritten by %s, which is NULL in %,d of the input's rows. Nothing was published.",
          name, String.join(", ", table.matching().columns()), found.count(0));
    }
    long old = found.count(1);
    long unchanged = old == 0 || rows == 0 ? 0 : query.apply(countSame()).count(0);
    RowChanges changes = new RowChanges(rows - unchanged, 0, unchanged, old - unchanged);
    if (isOfMerge) {
      return changes;
    }
    load.requireNoRejects(
        old - unchanged, Message.plain("Correct those records, or delete the old rows first."));
    // A correction may change every row, so by default only an empty input is held to a limit.
    if (table.matching().limit().stated() != null || !values.hasRows()) {
      table.matching().limit().require(name, old - unchanged, old);
    }
    return changes;
  }

  /** Pairs the old rows with equal new ones. */
  private String countSame() {
    List<String> names =
        IntStream.range(0, table.load().schema().columns().size())
            .mapToObj(i -> "zferry_" + i)
            .toList();
    return String.join(
        " ",
        "SELECT SUM(LEAST(zferry_old, zferry_new)) FROM",
        "(SELECT COUNTIF(zferry_is_old) AS zferry_old, COUNTIF(NOT zferry_is_old) AS zferry_new FROM",
        "(SELECT "
            + comparable("zferry_target", names)
            + ", TRUE AS zferry_is_old "
            + table.rows(isReplaced()),
        "UNION ALL SELECT "
            + comparable("zferry_staged", names)
            + ", FALSE FROM "
            + table.staged()
            + " AS zferry_staged)",
        "GROUP BY " + String.join(", ", names) + ")");
  }

  private String comparable(String alias, List<String> names) {
    List<ColumnSpec> columns = table.load().schema().columns();
    return IntStream.range(0, names.size())
        .mapToObj(i -> table.dialect().comparable(alias, columns.get(i)) + " AS " + names.get(i))
        .collect(Collectors.joining(", "));
  }

  public String delete() {
    return table.delete(isReplaced());
  }

  public String insert() {
    return table.insert("");
  }

  /** Fails the transaction unless the rows with the input's values are as many as the input's. */
  public String reconcile() {
    return table.reconcile(isReplaced(), rows);
  }

  private String isReplaced() {
    if (table.matching().deleteMissing()) {
      return "TRUE";
    }
    return "EXISTS (SELECT 1 FROM "
        + values.sql()
        + " AS zferry_values WHERE "
        + table.keys("zferry_values.%a = zferry_target.%s", " AND ")
        + ")";
  }
}
