package io.zferry.warehouse;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;

/** Left alone, DuckDB caches what it writes until it holds 80% of the machine's memory. */
final class DuckDbMemory {
  /**
   * Twice what DuckDB keeps, until its next checkpoint, for each row that lies near a deleted one.
   */
  private static final int ROW_VERSION_BYTES = 16;

  private final DuckDbSession session;
  private final long mostBytes =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / 4 * 3;
  private long bytes;
  private long keptBytes;

  DuckDbMemory(DuckDbSession session) {
    this.session = session;
  }

  /** Leaves room to write tables of up to so many columns. */
  void limit(int columns) throws SQLException {
    bytes = (256 + Runtime.getRuntime().availableProcessors() * (128 + 2L * columns)) << 20;
    keptBytes = 0;
    set(bytes);
    // Each file is read once, and each full row group can be compressed at once.
    session.execute(
        "SET enable_external_file_cache = false; SET write_buffer_row_group_count = 1; RESET threads");
  }

  /** Sets another limit until {@link #restore}, with room for what this transaction keeps. */
  void setUntilRestored(long limit) throws SQLException {
    set(limit + keptBytes);
  }

  /**
   * Lifts the limit for deletes. What they keep cannot go to disk, and their join would have taken
   * nearly all that a limit allows.
   */
  void lift() throws SQLException {
    set(mostBytes);
  }

  /** Raises it for a comparison of whole rows, which takes twice as long once it goes to disk. */
  void raise() throws SQLException {
    set(Math.max(bytes, mostBytes / 3));
  }

  /** Lifts it for the rest of the session, since what an update keeps has no known size. */
  void liftForGood() throws SQLException {
    bytes = mostBytes;
    keptBytes = mostBytes;
    lift();
  }

  /** Brings the limit back, with room for what deletes from a table of so many rows have kept. */
  void restore(long rows) throws SQLException {
    bytes += ROW_VERSION_BYTES * rows;
    keptBytes += ROW_VERSION_BYTES * rows;
    set(bytes);
  }

  private void set(long limit) throws SQLException {
    session.execute("SET memory_limit = '" + Math.min(limit, mostBytes) + " bytes'");
  }
}
