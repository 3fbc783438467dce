package io.zferry.warehouse;

import io.zferry.files.CommitGate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** A private DuckDB instance with the warehouse file attached. Closing it rolls back. */
final class DuckDbSession implements AutoCloseable {
  /** What the session may do to the file. */
  enum Access {
    NONE,
    READ,
    WRITE
  }

  // File locks keep other processes out, but not other threads.
  static final Lock ONE_AT_A_TIME = new ReentrantLock();

  private final Connection connection;
  private final DuckDbMemory memory = new DuckDbMemory(this);
  private Access access = Access.NONE;
  private @Nullable DuckDbSession owner;
  private boolean locked = true;
  private boolean committed;
  private @Nullable Path provisional;
  private @Nullable DuckDbCatalog catalog;

  private DuckDbSession(Connection connection) {
    this.connection = connection;
  }

  static void loadDriver() {
    try {
      connect().close();
    } catch (SQLException | LinkageError e) {
      // The first real use meets the same fault, and reports it.
    }
  }

  static DuckDbSession open(Path file, Access access) throws SQLException {
    return open(connect(), file, access);
  }

  static DuckDbSession open(Connection connection, Path file, Access access) throws SQLException {
    DuckDbSession session = new DuckDbSession(connection);
    ONE_AT_A_TIME.lock();
    try {
      session.attach(file, access);
      return session;
    } catch (SQLException | RuntimeException e) {
      session.close();
      throw e;
    }
  }

  /**
   * Another session on this one's attachment, with a transaction and temporary tables of its own.
   */
  DuckDbSession share() throws SQLException {
    DuckDbSession session =
        new DuckDbSession(connection.unwrap(DuckDBConnection.class).duplicate());
    ONE_AT_A_TIME.lock();
    try {
      session.owner = this;
      session.execute("SET TimeZone = 'UTC'; USE zferry_file");
      return session;
    } catch (SQLException | RuntimeException e) {
      session.close();
      throw e;
    }
  }

  /** Lets other sessions start, while this one only keeps the file attached. */
  void unlock() {
    if (locked) {
      locked = false;
      ONE_AT_A_TIME.unlock();
    }
  }

  Access access() {
    return access;
  }

  static Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    return new DuckDBDriver().connect("jdbc:duckdb:", settings);
  }

  // ATTACH takes any file name, where a JDBC URL would read options out of a semicolon.
  private void attach(Path file, Access access) throws SQLException {
    this.access = access;
    execute("SET TimeZone = 'UTC'");
    if (access == Access.NONE) {
      execute("BEGIN TRANSACTION READ ONLY");
      return;
    }
    boolean isNew = !Files.exists(file);
    execute("SET temp_directory = " + literal(file + ".tmp"));
    String mode = access == Access.READ ? "READ_ONLY" : "READ_WRITE";
    execute("ATTACH " + literal(file.toString()) + " AS zferry_file (TYPE duckdb, " + mode + ")");
    // Another process may have created and filled the file between the look and the lock.
    provisional = isNew && number("SELECT count(*) FROM duckdb_tables()") == 0 ? file : null;
    execute("USE zferry_file");
  }

  DuckDbMemory memory() {
    return memory;
  }

  /** Whoever creates a table adds it. */
  DuckDbCatalog catalog() throws SQLException {
    if (catalog == null) {
      catalog = owner == null ? DuckDbCatalog.read(this) : owner.catalog().copy();
    }
    return catalog;
  }

  static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  PreparedStatement prepare(String sql) throws SQLException {
    return connection.prepareStatement(sql);
  }

  DuckDBAppender temporaryAppender(String table) throws SQLException {
    return connection.unwrap(DuckDBConnection.class).createAppender("temp", "main", table);
  }

  /** A small result that has no NULLs, as text. */
  List<List<String>> rows(String sql) throws SQLException {
    try (PreparedStatement statement = prepare(sql);
        ResultSet result = statement.executeQuery()) {
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  long number(String sql) throws SQLException {
    return Long.parseLong(rows(sql).get(0).get(0));
  }

  /** Until this is called, a file that the session created is removed when it closes. */
  void commit() throws SQLException {
    CommitGate.pass();
    execute("COMMIT");
    provisional = null;
    committed = true;
    if (owner != null) {
      owner.provisional = null;
      owner.catalog = catalog == null ? owner.catalog : catalog;
    }
  }

  @Override
  public void close() throws SQLException {
    try (connection) {
      // Removed while it is still locked, so that no other process has begun to use it.
      if (provisional != null) {
        provisional.toFile().delete();
      }
    } catch (SQLException failed) {
      // What is committed is in the write-ahead log, even if the closing checkpoint fails.
      if (!committed) {
        throw failed;
      }
    } finally {
      unlock();
    }
  }
}
