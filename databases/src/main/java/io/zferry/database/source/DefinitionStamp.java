package io.zferry.database.source;

import io.zferry.database.jdbc.Db2Platform;
import io.zferry.database.jdbc.SmallQueries;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.postgresql.PGResultSetMetaData;

/**
 * What a catalog says about when a relation's tables were defined. A column that is dropped and
 * added again changes every row, but no version and no type, so only this shows it.
 */
public final class DefinitionStamp {
  /** Altering a column rewrites its row of pg_attribute, and so changes that row's xmin. */
  private static final String POSTGRESQL =
      """
      SELECT c.oid || ' ' || string_agg(attnum || ':' || a.xmin::text, ' ' ORDER BY attnum)
        || COALESCE(pg_get_viewdef(c.oid), '')
      FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace JOIN pg_attribute a ON attrelid = c.oid
      WHERE nspname = ? AND relname = ? AND attnum > 0 GROUP BY c.oid""";

  private static final String SQL_SERVER =
      "SELECT CONCAT(object_id, ':', column_id) FROM sys.columns"
          + " WHERE object_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?)) ORDER BY column_id";

  /**
   * The time is in seconds, so that of a table which was altered in this very second is waited out.
   */
  private static final String MYSQL =
      "SELECT CONCAT(create_time, SLEEP(IF(create_time = NOW(), 1, 0)))"
          + " FROM information_schema.tables WHERE table_schema = ? AND table_name = ?";

  private DefinitionStamp() {}

  /** Text that changes with the definitions. It is empty where the catalog does not tell. */
  public static String of(SourceReader source, Relation relation) throws SQLException {
    String sql = query(source);
    if (sql.isEmpty()) {
      return "";
    }
    List<String> facts = new ArrayList<>();
    try {
      for (SqlTable table : tables(source, relation)) {
        facts.addAll(SmallQueries.column(source.connection(), sql, table.schema(), table.name()));
      }
    } catch (SQLException failed) {
      if (source.dialect() == SqlDialect.POSTGRESQL || !SmallQueries.isNotAllowed(failed)) {
        throw failed;
      }
    }
    return String.join("\n", facts);
  }

  private static String query(SourceReader source) throws SQLException {
    return switch (source.dialect()) {
      case POSTGRESQL -> POSTGRESQL;
      case SQL_SERVER -> SQL_SERVER;
      case MYSQL -> MYSQL;
      case DB2, IBM_I ->
          switch (Db2Platform.of(source.connection())) {
            case ZOS ->
                "SELECT CREATEDTS FROM SYSIBM.SYSCOLUMNS WHERE TBCREATOR = ? AND TBNAME = ? ORDER BY COLNO";
            case IBM_I ->
                "SELECT LAST_ALTERED_TIMESTAMP FROM QSYS2.SYSTABLES WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?";
            case LINUX, NONE ->
                "SELECT ALTER_TIME FROM SYSCAT.TABLES WHERE TABSCHEMA = ? AND TABNAME = ?";
          };
      case H2, OTHER -> "";
    };
  }

  /** For a query, only PostgreSQL's driver tells which tables the columns come from. */
  private static Set<SqlTable> tables(SourceReader source, Relation relation) throws SQLException {
    Set<SqlTable> tables = new LinkedHashSet<>();
    if (relation.table() != null) {
      tables.add(relation.table());
    } else if (source.dialect() == SqlDialect.POSTGRESQL) {
      try (Statement query = source.connection().createStatement();
          ResultSet none =
              query.executeQuery("SELECT * FROM " + relation.from() + " WHERE 1 = 0")) {
        PGResultSetMetaData described = none.getMetaData().unwrap(PGResultSetMetaData.class);
        for (int i = 1; i <= relation.columns().size(); i++) {
          tables.add(new SqlTable(described.getBaseSchemaName(i), described.getBaseTableName(i)));
        }
      }
    }
    return tables;
  }
}
