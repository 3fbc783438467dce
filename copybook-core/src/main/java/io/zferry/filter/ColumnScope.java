package io.zferry.filter;

import io.zferry.error.NearNames;
import io.zferry.error.ZferryException;
import io.zferry.schema.ColumnPath;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.TableSchema;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a condition's names can mean.
 *
 * @param check may refuse a column that a condition names
 * @param others those of the other record types
 * @param variable what {@code exists} or {@code all} calls a list's item, or nothing for the row
 */
record ColumnScope(
    RowCursor cursor,
    Consumer<ColumnSpec> check,
    List<ColumnSpec> columns,
    List<TableSchema> others,
    String variable,
    @Nullable ColumnScope outer) {
  /** The scope of the items of a list. */
  ColumnScope inside(ColumnAccess list, String name) {
    return new ColumnScope(
        new RowCursor(), check, list.spec().type().fields(), List.of(), name, this);
  }

  ColumnAccess find(String name) {
    if (outer != null && !name.equals(variable) && !name.startsWith(variable + ".")) {
      return outer.find(name);
    }
    // The item of an elementary OCCURS is its one column.
    String inner =
        outer == null
            ? name
            : name.equals(variable) && columns.size() == 1
                ? columns.get(0).name()
                : name.substring(Math.min(name.length(), variable.length() + 1));
    ColumnPath path =
        ColumnPath.find(columns, inner)
            .or(
                () ->
                    others.stream()
                        .flatMap(other -> ColumnPath.find(other.columns(), inner).stream())
                        .map(found -> new ColumnPath(found.names(), List.of(), found.spec()))
                        .findFirst())
            .orElseThrow(() -> unknown(name, inner));
    check.accept(path.spec());
    return new ColumnAccess(cursor, path);
  }

  private ZferryException unknown(String name, String inner) {
    List<String> known =
        ColumnPath.all(columns).stream()
            .map(path -> path.spec().name().toUpperCase(Locale.ROOT))
            .toList();
    String near =
        NearNames.of(inner.toUpperCase(Locale.ROOT), known).stream()
            .findFirst()
            .map(found -> "Did you mean " + found + "? ")
            .orElse("");
    return ZferryException.setup(
        "there is no column %s. %sWrite _ for the - in a field's name, put text in quotes, and reach into an OCCURS with exists()",
        name, near);
  }
}
