package io.zferry.database.source;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.Column;
import io.zferry.database.jdbc.Database;
import io.zferry.database.jdbc.SmallQueries;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.text.CellText;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A read-only transaction on a source database. */
public final class SourceReader implements AutoCloseable {
  private static final int SQL_SERVER_SNAPSHOT = 0x1000;
  private static final String ALLOWS_SNAPSHOTS =
      "SELECT snapshot_isolation_state FROM sys.databases WHERE name = DB_NAME()";

  private final Database database;
  private final Connection connection;
  private boolean oneMoment;

  private SourceReader(Database database, Connection connection) {
    this.database = database;
    this.connection = connection;
  }

  /**
   * @param snapshot the moment to read at, which another open source has shared, or null for now
   */
  public static SourceReader open(Database database, @Nullable String snapshot)
      throws SQLException {
    Map<String, String> settings =
        switch (database.dialect()) {
          // In a format with two-digit years, jt400 gives NULL for a date outside 1940 to 2039.
          case IBM_I -> Map.of("date format", "iso", "time format", "jis");
          // Else MySQL's own driver holds a whole result in memory.
          case MYSQL -> Map.of("useCursorFetch", "true");
          default -> Map.of();
        };
    SourceReader source = new SourceReader(database, database.connect(settings));
    try {
      source.begin(snapshot);
      return source;
    } catch (SQLException failed) {
      source.connection.close();
      throw failed;
    }
  }

  private void begin(@Nullable String snapshot) throws SQLException {
    connection.setReadOnly(true);
    int isolation = isolation();
    connection.setTransactionIsolation(isolation);
    oneMoment = isolation != Connection.TRANSACTION_READ_COMMITTED;
    connection.setAutoCommit(false);
    if (dialect() == SqlDialect.POSTGRESQL) {
      if (snapshot != null) {
        // An ALTER TABLE that waits for the snapshot's owner would make this reader wait for ever.
        SmallQueries.execute(
            connection,
            "SET TRANSACTION SNAPSHOT '" + snapshot + "'; SET LOCAL lock_timeout = '2min'");
      }
      SmallQueries.execute(
          connection,
          "SET LOCAL TIME ZONE 'UTC'; SET LOCAL idle_in_transaction_session_timeout = 0");
    } else if (dialect() == SqlDialect.MYSQL) {
      SmallQueries.execute(connection, "SET time_zone = '+00:00'");
    }
  }

  /** Snapshot isolation where it takes no locks. Left alone, jt400 reads uncommitted rows. */
  private int isolation() throws SQLException {
    return switch (dialect()) {
      case POSTGRESQL, MYSQL -> Connection.TRANSACTION_REPEATABLE_READ;
      case SQL_SERVER ->
          SmallQueries.column(connection, ALLOWS_SNAPSHOTS).contains("1")
              ? SQL_SERVER_SNAPSHOT
              : Connection.TRANSACTION_READ_COMMITTED;
      default -> Connection.TRANSACTION_READ_COMMITTED;
    };
  }

  /** Whether all that this connection reads is as of one moment. */
  public boolean readsOneMoment() {
    return oneMoment;
  }

  /** Names this transaction's moment, where the database lets others read at it while it lasts. */
  public @Nullable String share() throws SQLException {
    if (dialect() != SqlDialect.POSTGRESQL) {
      return null;
    }
    try (Statement statement = connection.createStatement();
        ResultSet name = statement.executeQuery("SELECT pg_export_snapshot()")) {
      name.next();
      return name.getString(1);
    }
  }

  public SqlDialect dialect() {
    return database.dialect();
  }

  public Connection connection() {
    return connection;
  }

  /** Reads some parts of the rows that meet a condition. */
  public ResultBatches read(Relation relation, List<ColumnPart> parts, String condition)
      throws SQLException {
    List<SourceColumn> columns = parts.stream().map(ColumnPart::source).distinct().toList();
    List<ColumnFiller> fillers = parts.stream().map(ColumnFiller::new).toList();
    return new ResultBatches(
        dialect() == SqlDialect.POSTGRESQL
            ? new PostgresRows(connection, sql(relation, columns, condition), fillers)
            : new JdbcRows(select(relation, columns, condition), relation.name(), fillers),
        fillers);
  }

  /** Opens a cursor on some columns of the rows that meet a condition. Its first fetch is small. */
  public Cells select(Relation relation, List<SourceColumn> columns, String condition)
      throws SQLException {
    Statement query = connection.createStatement();
    query.setFetchSize(ResultBatches.FIRST_ROWS);
    return new Cells(dialect(), query, query.executeQuery(sql(relation, columns, condition)));
  }

  private String sql(Relation relation, List<SourceColumn> columns, String condition) {
    String list =
        columns.stream()
            .map(column -> column.selected(dialect()))
            .collect(Collectors.joining(", "));
    return "SELECT " + list + " FROM " + relation.from() + " WHERE " + condition;
  }

  /**
   * A column's MIN or MAX among some rows, spelt as in a query's result. It is nothing if there are
   * no values, or if that one cannot be read.
   */
  public Optional<String> extreme(
      String function, Relation relation, SourceColumn column, String condition)
      throws SQLException {
    String value = function + "(" + column.sql() + ") AS " + column.sql();
    String from =
        "(SELECT "
            + value
            + " FROM "
            + relation.from()
            + " WHERE "
            + condition
            + ") zferry_extreme";
    Relation one = new Relation(from, relation.table(), List.of(column), List.of());
    try (ResultBatches batches = read(one, one.parts().subList(0, 1), "1 = 1")) {
      Column values = requireNonNull(batches.next()).fields().get(0);
      return values.isNull(0)
          ? Optional.empty()
          : Optional.of(CellText.of(column.type(), values, 0));
    }
  }

  @Override
  public void close() throws SQLException {
    // Db2's driver refuses to close a connection that is in a transaction.
    try (connection) {
      connection.rollback();
    }
  }
}
