package io.zferry.run.table;

import static java.util.Objects.requireNonNull;

import io.zferry.schema.ColumnSpec;
import java.util.List;

/**
 * A table and the rows that are staged for it, as SQL names them.
 *
 * @param reach a condition on {@code zferry_target} that every row which the load is about meets
 */
public record StagedTable(
    LoadRequest load, SqlDialect dialect, String table, String staged, String reach) {
  Matching matching() {
    return requireNonNull(load.matching());
  }

  /** The columns that rows are matched by, as {@link KeyColumns#each} writes them. */
  String keys(String form, String separator) {
    return new KeyColumns(dialect, load.schema(), matching().columns()).each(form, separator);
  }

  /** Inserts the staged rows, or those that a join with {@code zferry_staged} leaves. */
  String insert(String join) {
    List<String> columns = load.schema().columns().stream().map(ColumnSpec::name).toList();
    return String.join(
        " ",
        "INSERT INTO " + table + " (" + dialect.each(columns, "%s", ", ") + ")",
        "SELECT " + dialect.each(columns, "zferry_staged.%s", ", "),
        "FROM " + staged + " AS zferry_staged " + join);
  }

  String delete(String condition) {
    return "DELETE " + rows(condition);
  }

  /** The FROM and WHERE of the table's rows that meet a condition on {@code zferry_target}. */
  String rows(String condition) {
    return "FROM " + table + " AS zferry_target WHERE " + reach + " AND " + condition;
  }

  /** A statement that fails its transaction unless so many of the table's rows meet a condition. */
  String reconcile(String condition, long expected) {
    return "SELECT IF(COUNT(*) = "
        + expected
        + ", 0, ERROR('The table does not reconcile, so nothing was published."
        + " Did another program change it during this run?')) "
        + rows(condition);
  }
}
