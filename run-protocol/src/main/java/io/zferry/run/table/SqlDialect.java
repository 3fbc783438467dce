package io.zferry.run.table;

import io.zferry.schema.ColumnSpec;
import java.util.List;
import java.util.stream.Collectors;

/** The few ways in which the warehouses' SQL differs for a merge or an overwrite. */
public enum SqlDialect {
  DUCKDB,
  BIGQUERY;

  /** A column's name as an identifier. BigQuery's columns have only letters, digits and _. */
  public String quoted(String name) {
    return this == BIGQUERY ? "`" + name + "`" : '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Names joined by points, as the way to a struct's member. */
  String path(String names) {
    return each(List.of(names.split("\\.")), "%s", ".");
  }

  public String literal(String text) {
    return "'"
        + (this == BIGQUERY ? text.replaceAll("['\\\\]", "\\\\$0") : text.replace("'", "''"))
        + "'";
  }

  /**
   * A column's value in a form that can be compared and grouped, which BigQuery's arrays cannot.
   */
  String comparable(String alias, ColumnSpec column) {
    String value = alias + "." + quoted(column.name());
    return this == BIGQUERY && column.type().isNested() ? "TO_JSON_STRING(" + value + ")" : value;
  }

  /** The condition that two rows differ in any of these columns. */
  String differ(String left, String right, List<ColumnSpec> columns) {
    return columns.isEmpty()
        ? "FALSE"
        : columns.stream()
            .map(
                column ->
                    "("
                        + comparable(left, column)
                        + " IS DISTINCT FROM "
                        + comparable(right, column)
                        + ")")
            .collect(Collectors.joining(" OR ", "(", ")"));
  }

  /** Puts each column in the place of every {@code %s} of a form. */
  String each(List<String> columns, String form, String separator) {
    return columns.stream()
        .map(column -> form.replace("%s", quoted(column)))
        .collect(Collectors.joining(separator));
  }
}
