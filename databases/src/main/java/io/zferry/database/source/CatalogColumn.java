package io.zferry.database.source;

import io.zferry.database.jdbc.SqlTable;
import io.zferry.warehouse.SqlNames;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What a database's catalog says of a table's column. */
public record CatalogColumn(String name, boolean nullable) {
  public static List<CatalogColumn> of(Connection connection, SqlTable table) throws SQLException {
    List<CatalogColumn> columns = new ArrayList<>();
    String escape = connection.getMetaData().getSearchStringEscape();
    UnaryOperator<String> exactly = name -> name.replace(escape, escape + escape);
    try (ResultSet rows =
        connection
            .getMetaData()
            .getColumns(null, exactly.apply(table.schema()), exactly.apply(table.name()), "%")) {
      while (rows.next()) {
        // The names are patterns, in which an underscore matches other tables too.
        if (SqlTable.of(rows).equals(table)) {
          columns.add(
              new CatalogColumn(
                  rows.getString("COLUMN_NAME"), !"NO".equals(rows.getString("IS_NULLABLE"))));
        }
      }
    }
    return columns;
  }

  /** Names every column, since a star passes over the hidden ones of SQL Server and Db2. */
  public static String selectList(Connection connection, SqlTable table) throws SQLException {
    List<CatalogColumn> columns = of(connection, table);
    return columns.isEmpty()
        ? "*"
        : columns.stream()
            .map(column -> SqlNames.quoted(column.name))
            .collect(Collectors.joining(", "));
  }
}
