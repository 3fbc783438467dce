package io.zferry.database.copy;

import static io.zferry.error.OptionRef.option;

import io.zferry.database.jdbc.Catalog;
import io.zferry.database.jdbc.Db2Platform;
import io.zferry.database.jdbc.SmallQueries;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.database.sink.TargetDatabase;
import io.zferry.error.ZferryException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.List;

/** Deletes a table's rows for a replace: all of them, and none of any other table. */
record OldRows(TargetDatabase target, SqlTable table) {
  /** The other tables that have lost rows in this transaction. A table's partitions are its own. */
  private static final String POSTGRESQL_LOSSES =
      """
      SELECT schemaname || '.' || relname FROM pg_stat_xact_user_tables
      WHERE n_tup_del > 0 AND relid <> ?::text::regclass
        AND relid NOT IN (SELECT relid FROM pg_partition_tree(?::text::regclass))""";

  private static final String SQL_SERVER_FILTERS =
      """
      SELECT 1 FROM sys.security_predicates r JOIN sys.security_policies p ON p.object_id = r.object_id
      WHERE p.is_enabled = 1 AND r.predicate_type = 0
        AND r.target_object_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?))""";

  /** The caller rolls back if this fails. */
  void delete() throws SQLException {
    if (hidesRows()) {
      throw refusal(
          "row-level security may hide some of its rows from this user, and they would stay");
    }
    for (Catalog.Reference reference : references()) {
      if (reference.followsDeletes() && !reference.from().equals(table) && isUsed(reference)) {
        throw refusal(
            "deleting its rows would delete or change the rows of "
                + reference.from()
                + " that refer to them");
      }
    }
    target.execute("DELETE FROM " + table.sql());
    if (target.count(table) > 0) {
      throw refusal("a rule or trigger kept some of its rows");
    }
    if (target.dialect() == SqlDialect.POSTGRESQL) {
      List<String> others =
          SmallQueries.column(target.connection(), POSTGRESQL_LOSSES, table.sql(), table.sql());
      boolean isView = new Catalog(target.connection()).views(table.schema()).contains(table);
      if (others.size() > (isView ? 1 : 0)) {
        throw refusal("deleting its rows would delete rows of " + String.join(", ", others));
      }
    }
  }

  private List<Catalog.Reference> references() throws SQLException {
    try {
      return new Catalog(target.connection()).references(table);
    } catch (SQLFeatureNotSupportedException none) {
      // DuckDB's driver lists no foreign keys, and DuckDB has none that cascade.
      return List.of();
    }
  }

  /** A foreign key acts on rows that this user cannot see too. */
  private boolean isUsed(Catalog.Reference reference) throws SQLException {
    SqlTable from = reference.from();
    String sql =
        "SELECT 1 FROM "
            + from.sql()
            + " WHERE "
            + from.quoting().quoted(reference.column())
            + " IS NOT NULL";
    try (Statement query = target.connection().createStatement()) {
      query.setMaxRows(1);
      return new OldRows(target, from).hidesRows() || query.executeQuery(sql).next();
    } catch (SQLException failed) {
      if (SmallQueries.isNotAllowed(failed)) {
        return true;
      }
      throw failed;
    }
  }

  private boolean hidesRows() throws SQLException {
    Connection connection = target.connection();
    if (target.dialect() == SqlDialect.POSTGRESQL) {
      return !SmallQueries.column(
              connection, "SELECT 1 WHERE row_security_active(?::text)", table.sql())
          .isEmpty();
    }
    String controlled = " = ? AND CONTROL IN ('R', 'B')";
    String sql =
        switch (Db2Platform.of(connection)) {
          case ZOS -> "SELECT 1 FROM SYSIBM.SYSTABLES WHERE CREATOR = ? AND NAME" + controlled;
          case IBM_I ->
              "SELECT 1 FROM QSYS2.SYSTABLES WHERE TABLE_SCHEMA = ? AND TABLE_NAME" + controlled;
          case LINUX -> "SELECT 1 FROM SYSCAT.TABLES WHERE TABSCHEMA = ? AND TABNAME" + controlled;
          case NONE -> target.dialect() == SqlDialect.SQL_SERVER ? SQL_SERVER_FILTERS : "";
        };
    return !sql.isEmpty()
        && !SmallQueries.column(connection, sql, table.schema(), table.name()).isEmpty();
  }

  private ZferryException refusal(String why) {
    return ZferryException.setup(
        "Cannot replace the rows of %s: %s. Nothing was changed. Copy into another table with %s, and merge from there.",
        table, why, option("table"));
  }
}
