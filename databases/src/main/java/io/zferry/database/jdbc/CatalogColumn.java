package io.zferry.database.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * What a database's catalog says of a table's column.
 *
 * @param identity whether the database numbers it
 * @param computed whether the database works it out from an expression
 */
public record CatalogColumn(String name, boolean nullable, boolean identity, boolean computed) {
  /** The place of IS_GENERATEDCOLUMN, which drivers older than JDBC 4.1 lack. */
  private static final int GENERATED = 24;

  static CatalogColumn of(ResultSet row) throws SQLException {
    String name = row.getString("COLUMN_NAME");
    boolean nullable = !"NO".equals(row.getString("IS_NULLABLE"));
    boolean tells = row.getMetaData().getColumnCount() >= GENERATED;
    boolean identity = tells && "YES".equals(row.getString(GENERATED - 1));
    return new CatalogColumn(
        name, nullable, identity, tells && !identity && "YES".equals(row.getString(GENERATED)));
  }

  /** Whether the column of this name is NOT NULL. */
  public static boolean isRequired(List<CatalogColumn> columns, String name) {
    return columns.stream().anyMatch(column -> column.name.equals(name) && !column.nullable);
  }
}
