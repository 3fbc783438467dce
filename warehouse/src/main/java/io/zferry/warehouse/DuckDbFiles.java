package io.zferry.warehouse;

import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Opens DuckDB files. Attaching a file, and the checkpoint as it is closed, take far longer than
 * loading a small table. So during a hold the last file stays attached, and sessions share it.
 */
public final class DuckDbFiles {
  private static @Nullable DuckDbSession attached;
  private static @Nullable Path attachedFile;
  private static int holds;

  /** Ends a hold. */
  public interface Hold extends AutoCloseable {
    @Override
    void close();
  }

  private DuckDbFiles() {}

  /** Keeps a file attached until another is used, or until the last hold is closed. */
  public static Hold hold() {
    count(1);
    return () -> count(-1);
  }

  private static void count(int change) {
    DuckDbSession.ONE_AT_A_TIME.lock();
    try {
      holds += change;
      if (holds == 0) {
        detach();
      }
    } finally {
      DuckDbSession.ONE_AT_A_TIME.unlock();
    }
  }

  /** A session for zferry's own SQL, which may share an attachment that allows writing. */
  static DuckDbSession open(Path path, DuckDbSession.Access access) throws SQLException {
    Path file = path.normalize();
    DuckDbSession.ONE_AT_A_TIME.lock();
    try {
      if (holds == 0 || access == DuckDbSession.Access.NONE) {
        return openAlone(path, access);
      }
      if (attached == null
          || !file.equals(attachedFile)
          || attached.access().compareTo(access) < 0) {
        attached = openAlone(path, access);
        attached.unlock();
        attachedFile = file;
      }
      return attached.share();
    } finally {
      DuckDbSession.ONE_AT_A_TIME.unlock();
    }
  }

  /** A session with an attachment of its own. One file must never be attached twice. */
  static DuckDbSession openAlone(Path path, DuckDbSession.Access access) throws SQLException {
    if (access != DuckDbSession.Access.NONE) {
      detach();
    }
    return DuckDbSession.open(path, access);
  }

  /** Lets go of the file, as after an error that may have left DuckDB unusable. */
  static void detach() {
    DuckDbSession.ONE_AT_A_TIME.lock();
    try {
      DuckDbSession session = attached;
      attached = null;
      if (session != null) {

        session.close();
      }
    } catch (SQLException failed) {
      // What was committed is in the write-ahead log.
      System.getLogger(DuckDbFiles.class.getName())
          .log(System.Logger.Level.WARNING, attachedFile + " did not close.", failed);
    } finally {
      DuckDbSession.ONE_AT_A_TIME.unlock();
    }
  }
}
