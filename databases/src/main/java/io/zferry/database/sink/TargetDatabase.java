package io.zferry.database.sink;

import io.zferry.database.jdbc.Database;
import io.zferry.database.jdbc.SmallQueries;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.error.ZferryException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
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
    try {
      return begin(database, connection);
    } catch (SQLException | RuntimeException refused) {
      connection.close();
      throw refused;
    }
  }

  static TargetDatabase begin(Database database, Connection connection) throws SQLException {
    // In jt400, the URL's "transaction isolation=none" outranks every other setting.
    if (connection.getTransactionIsolation() == Connection.TRANSACTION_NONE) {
      throw ZferryException.setup(
          "The connection to %s has no transactions, so a failure or a dry run could not be rolled back. Remove \"transaction isolation=none\" from the URL. On IBM i, the table must be journaled.",
          database.url());
    }
    connection.setAutoCommit(false);
    TargetDatabase target = new TargetDatabase(database, connection);
    if (database.dialect() == SqlDialect.MYSQL) {
      // Else the server may cut a value, give a key of 0 a new number, or shift a TIMESTAMP.
      target.execute(
          "SET time_zone = '+00:00', sql_mode = CONCAT(@@sql_mode, ',STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO')");
    }
    return target;
  }

  /** Refuses a table whose changes no rollback undoes, such as one of MyISAM. */
  public void requireTransactions(SqlTable table) throws SQLException {
    if (dialect() != SqlDialect.MYSQL) {
      return;
    }
    String engines =
        "SELECT engine FROM information_schema.tables JOIN information_schema.engines USING (engine)"
            + " WHERE table_schema = ? AND table_name = ? AND transactions <> 'YES'";
    List<String> found = SmallQueries.column(connection, engines, table.schema(), table.name());
    if (!found.isEmpty()) {
      throw ZferryException.setup(
          "%s uses the engine %s, which has no transactions, so a failure or a dry run could not be rolled back. Convert it with ALTER TABLE %s ENGINE = InnoDB.",
          table, found.get(0), table.sql());
    }
  }

  public long count(SqlTable table) throws SQLException {
    boolean big = dialect() == SqlDialect.SQL_SERVER || dialect().isDb2();
    String sql = "SELECT " + (big ? "COUNT_BIG" : "COUNT") + "(*) FROM " + table.sql();
    return Long.parseLong(SmallQueries.column(connection, sql).get(0));
  }

  public SqlDialect dialect() {
    return database.dialect();
  }

  public void execute(String sql) throws SQLException {
    SmallQueries.execute(connection, sql);
  }

  /** Some drivers commit when they are closed. */
  @Override
  public void close() throws SQLException {
    try (connection) {
      connection.rollback();
    }
  }
}
