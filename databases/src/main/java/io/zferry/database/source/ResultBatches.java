package io.zferry.database.source;

import io.zferry.batch.StructColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query's rows as column batches, which start small and grow while rows prove short. */
public final class ResultBatches implements AutoCloseable {
  static final int FIRST_ROWS = 16;

  private static final int MOST_ROWS = 4096;
  private static final int MOST_BYTES = 4 << 20;

  private final Rows source;
  private final List<ColumnFiller> fillers;
  private final List<BadRow> bad = new ArrayList<>();
  private int capacity = FIRST_ROWS;
  private boolean ended;

  ResultBatches(Rows source, List<ColumnFiller> fillers) {
    this.source = source;
    this.fillers = fillers;
  }

  /** The next batch, whose arrays are reused, or null after the last. */
  public @Nullable StructColumn next() throws SQLException {
    fillers.forEach(filler -> filler.reset(capacity));
    bad.clear();
    int rows = 0;
    long bytes = 0;
    while (!ended && rows < capacity && bytes < 2 * MOST_BYTES) {
      int length = source.read(rows, bad);
      ended = length == Rows.END;
      if (!ended) {
        bytes += length;
        rows++;
      }
    }
    if (rows == 0) {
      return null;
    }
    StructColumn batch =
        new StructColumn(fillers.stream().map(filler -> filler.column).toList(), capacity);
    if (rows < capacity) {
      batch = batch.select(IntStream.range(0, rows).toArray(), rows);
    }
    // Db2's driver closes a result at its end, and refuses any further call.
    if (!ended) {
      capacity =
          (int) Math.max(1, Math.min(Math.min(MOST_ROWS, 4 * rows), MOST_BYTES / (bytes / rows)));
      source.expect(capacity);
    }
    return batch;
  }

  /** The values of the last batch that could not be read and are NULL in it, in the rows' order. */
  public List<BadRow> bad() {
    return bad;
  }

  @Override
  public void close() throws SQLException {
    source.close();
  }
}
