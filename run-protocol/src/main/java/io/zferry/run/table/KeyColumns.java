package io.zferry.run.table;

import io.zferry.schema.TableSchema;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The columns that rows are matched by, as SQL names them.
 *
 * @param names each of a top-level column, or else the names down to a struct's member, joined by
 *     points
 */
record KeyColumns(SqlDialect dialect, TableSchema schema, List<String> names) {
  /** What a query calls the column of this index, once it has selected it. */
  static String alias(int index) {
    return "zferry_key_" + index;
  }

  /**
   * Repeats a form for each column, with the column in the place of {@code %s} and its alias in
   * that of {@code %a}.
   */
  String each(String form, String separator) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> form.replace("%a", alias(i)).replace("%s", sql(names.get(i))))
        .collect(Collectors.joining(separator));
  }

  private String sql(String name) {
    // A database's column may have a point in its name.
    return schema.columns().stream().anyMatch(column -> column.name().equals(name))
        ? dialect.quoted(name)
        : dialect.path(name);
  }
}
