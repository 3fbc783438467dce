package io.zferry.database.sink;

import io.zferry.database.jdbc.CatalogColumn;
import io.zferry.database.jdbc.Db2Platform;
import io.zferry.database.jdbc.SmallQueries;
import io.zferry.database.jdbc.SqlTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Whether a database makes a column's values itself. */
public enum Generation {
  NONE,
  /** It numbers the column, and takes a given number if it is asked in the right way. */
  IDENTITY,
  /** It works the value out, and takes none. */
  COMPUTED,
  /** It numbers the column, and no INSERT can give the number. */
  ALWAYS_IDENTITY;

  /** The codes are those of identity, and of ROWID, row change, row begin, end and start id. */
  private static final String DB2_ZOS =
      "SELECT NAME FROM SYSIBM.SYSCOLUMNS WHERE TBCREATOR = ? AND TBNAME = ?"
          + " AND \"DEFAULT\" IN ('I', 'A', 'E', 'Q', 'R', 'X')";

  private static final String DB2_LINUX =
      "SELECT COLNAME FROM SYSCAT.COLUMNS WHERE TABSCHEMA = ? AND TABNAME = ? AND GENERATED = 'A'";
  private static final String SQL_SERVER =
      "SELECT name FROM sys.columns WHERE object_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?))"
          + " AND (system_type_id = 189 OR generated_always_type > 0)";

  /** That of each column, by its name. */
  static Map<String, Generation> of(
      Connection connection, SqlTable table, List<CatalogColumn> columns) throws SQLException {
    Db2Platform platform = Db2Platform.of(connection);
    boolean isSqlServer =
        connection.getMetaData().getDatabaseProductName().equals("Microsoft SQL Server");
    String sql =
        switch (platform) {
          case ZOS -> DB2_ZOS;
          case LINUX -> DB2_LINUX;
          case IBM_I, NONE -> isSqlServer ? SQL_SERVER : "";
        };
    List<String> always =
        sql.isEmpty()
            ? List.of()
            : SmallQueries.column(connection, sql, table.schema(), table.name());
    // IBM's driver also calls a column generated if that is only its default.
    boolean catalogDecides = platform == Db2Platform.ZOS || platform == Db2Platform.LINUX;
    Map<String, Generation> found = new HashMap<>();
    for (CatalogColumn column : columns) {
      if (always.contains(column.name())) {
        found.put(column.name(), column.identity() ? ALWAYS_IDENTITY : COMPUTED);
      } else if (column.identity()) {
        found.put(column.name(), IDENTITY);
      } else if (column.computed() && !catalogDecides) {
        found.put(column.name(), COMPUTED);
      }
    }
    return found;
  }
}
