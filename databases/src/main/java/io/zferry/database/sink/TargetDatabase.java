package io.zferry.database.sink;

import io.zferry.database.jdbc.Database;
import io.zferry.database.jdbc.SqlDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;

/** One transaction on the database that is written to. Closing it undoes what is not committed. */
public record TargetDatabase(Database database, Connection connection) implements AutoCloseable {
  /** {@code more} are further settings for the driver. */
  public static TargetDatabase open(Database database, Map<String, String> more)
      throws SQLException {
    Map<String, String> settings = new HashMap<>(more);
    switch (database.dialect()) {
      // Text then takes its column's type, such as UUID, JSON or an enum.
      case POSTGRESQL -> settings.put("stringtype", "unspecified");
      // A URL that turns this off has text squeezed into the database's code page on its way.
      case SQL_SERVER -> settings.put("sendStringParametersAsUnicode", "true");
      default -> {}
    }
    Connection connection = database.connect(settings);
    connection.setAutoCommit(false);
    return new TargetDatabase(database, connection);
  }

  public SqlDialect dialect() {
    return database.dialect();
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Some drivers commit when they are closed. */
  @Override
  public void close() throws SQLException {
    try (connection) {
      connection.rollback();
    }
  }
}
