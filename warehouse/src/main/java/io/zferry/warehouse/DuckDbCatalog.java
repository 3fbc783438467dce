package io.zferry.warehouse;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The file's tables and views, as {@code schema.name} in lower case. They are read once for each
 * attachment, since DuckDB describes every table to answer for one.
 */
record DuckDbCatalog(Set<String> tables, Set<String> views) {
  static DuckDbCatalog read(DuckDbSession session) throws SQLException {
    return new DuckDbCatalog(names(session, "table"), names(session, "view"));
  }

  /** A copy for one transaction, which may be rolled back. */
  DuckDbCatalog copy() {
    return new DuckDbCatalog(new HashSet<>(tables), views);
  }

  private static Set<String> names(DuckDbSession session, String kind) throws SQLException {
    Set<String> names = new HashSet<>();
    for (List<String> row :
        session.rows(
            "SELECT schema_name || '.' || "
                + kind
                + "_name FROM duckdb_"
                + kind
                + "s()"
                + " WHERE database_name = 'zferry_file'")) {
      names.add(row.get(0).toLowerCase(Locale.ROOT));
    }
    return names;
  }
}
