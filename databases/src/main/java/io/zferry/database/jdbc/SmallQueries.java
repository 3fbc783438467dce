package io.zferry.database.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Small queries of a database's catalog and settings. */
public final class SmallQueries {
  private SmallQueries() {}

  /** The first column of each row, without the NULLs. */
  public static List<String> column(Connection connection, String sql, String... parameters)
      throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        query.setString(i + 1, parameters[i]);
      }
      List<String> values = new ArrayList<>();
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          Optional.ofNullable(rows.getString(1)).ifPresent(values::add);
        }
      }
      return values;
    }
  }

  public static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Whether the database refused a query because this user may not read it, or it is not there. */
  public static boolean isNotAllowed(SQLException refused) {
    return String.valueOf(refused.getSQLState()).matches("42...|S000[0-9]|90040");
  }
}
