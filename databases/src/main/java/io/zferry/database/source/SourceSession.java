package io.zferry.database.source;

import io.zferry.database.jdbc.Database;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.files.FileStores;
import java.io.IOException;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * One run's connections to a source. The first plans the run, and stays open so that the readers
 * can share its snapshot. Readers in this process reuse their connections.
 */
public final class SourceSession implements AutoCloseable {
  private static final Map<String, SourceSession> OPEN = new ConcurrentHashMap<>();

  /** How far the readers share the planner's snapshot. */
  public enum Sharing {
    /** Not at all, since the run outlives its planner. */
    NONE,
    /** Where several connections can read at one snapshot. */
    PARALLEL,
    /** Also where only the planner's connection can, which then reads one table after another. */
    ALWAYS
  }

  /** Work on a connection. */
  public interface Work<T> {
    T on(SourceReader source) throws SQLException, IOException;
  }

  /**
   * A session as a worker sees it.
   *
   * @param snapshot the moment that all read at, where the database can share one
   */
  public record Handle(Database database, @Nullable String snapshot, String id)
      implements Serializable {
    public <T> T read(Work<T> work) throws SQLException, IOException {
      SourceSession session = OPEN.get(id);
      if (session != null) {
        return session.read(work);
      }
      try (SourceReader source = SourceReader.open(database, snapshot)) {
        return work.on(source);
      }
    }
  }

  private final SourceReader planner;
  private final Handle handle;
  private final boolean serial;
  private final Queue<SourceReader> idle = new ConcurrentLinkedQueue<>();

  private SourceSession(Database database, SourceReader planner, Sharing sharing)
      throws SQLException {
    this.planner = planner;
    handle =
        new Handle(
            database,
            sharing == Sharing.NONE ? null : planner.share(),
            UUID.randomUUID().toString());
    serial = sharing == Sharing.ALWAYS && handle.snapshot == null && planner.readsOneMoment();
  }

  public static SourceSession open(Database database, Sharing sharing) {
    try {
      SourceReader planner = SourceReader.open(database, null);
      try {
        SourceSession session = new SourceSession(database, planner, sharing);
        OPEN.put(session.handle.id, session);
        return session;
      } catch (SQLException failed) {
        release(planner);
        throw failed;
      }
    } catch (SQLException failed) {
      throw database.failure("Reading the source", failed);
    }
  }

  public Handle handle() {
    return handle;
  }

  /** Whether there is only one reader, so that ranges would gain nothing. */
  public boolean isSerial() {
    return serial;
  }

  /** Whether a table that is read in so many ranges is read as of one moment. */
  public boolean readsOneMoment(int ranges) {
    return planner.readsOneMoment() && (handle.snapshot != null || ranges == 1);
  }

  /** Works on the planner's connection. A failure leaves it fit for the next table. */
  public <T> T inspect(Work<T> work) {
    try {
      return onPlanner(work);
    } catch (SQLException failed) {
      throw handle.database.failure("Reading the source", failed);
    } catch (IOException failed) {
      throw FileStores.failure(failed);
    }
  }

  private synchronized <T> T onPlanner(Work<T> work) throws SQLException, IOException {
    if (planner.dialect() != SqlDialect.POSTGRESQL) {
      return work.on(planner);
    }
    // PostgreSQL ends a transaction at its first error.
    Connection connection = planner.connection();
    Savepoint before = connection.setSavepoint();
    try {
      T result = work.on(planner);
      connection.releaseSavepoint(before);
      return result;
    } catch (SQLException | RuntimeException failed) {
      if (!connection.isClosed()) {
        connection.rollback(before);
      }
      throw failed;
    }
  }

  private <T> T read(Work<T> work) throws SQLException, IOException {
    if (serial) {
      return onPlanner(work);
    }
    SourceReader free = idle.poll();
    SourceReader source = free != null ? free : SourceReader.open(handle.database, handle.snapshot);
    try {
      T result = work.on(source);
      idle.add(source);
      return result;
    } catch (SQLException | IOException | RuntimeException failed) {
      release(source);
      throw failed;
    }
  }

  /** The connection only read, so failing to close it says nothing about the run. */
  private static void release(SourceReader source) {
    try {
      source.close();
    } catch (SQLException failed) {
      System.getLogger(SourceSession.class.getName())
          .log(System.Logger.Level.DEBUG, "A connection to the source did not close.", failed);
    }
  }

  @Override
  public void close() {
    OPEN.remove(handle.id);
    idle.forEach(SourceSession::release);
    release(planner);
  }
}
