package io.zferry.format;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.StructColumn;
import io.zferry.format.columnar.ColumnarFile;
import io.zferry.format.parquet.ParquetRowGroups;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Decides when the rows that an ORC or Parquet file holds in memory go to its stream. */
final class ColumnarWriter implements BatchWriter {
  /** Bytes that all open writers share, since a run has one for each table on each thread. */
  private static final long SHARED_BYTES = 96 << 20;

  private static final long MOST_BYTES = 40 << 20;
  private static final long LEAST_BYTES = 1 << 20;

  /** The footer holds about a kilobyte for each column of each flush, until the file is closed. */
  private static final long LEAST_BYTES_A_COLUMN = 4 << 10;

  /** The rows of DuckDB's own row groups. It compresses twice what comes in other sizes. */
  private static final int ROUND_ROWS = 122_880;

  /** How many times its share a Parquet file may hold, to end a row group at a round number. */
  private static final int MOST_SHARES = 3;

  private static final AtomicInteger OPEN = new AtomicInteger();

  private final ColumnarFile file;
  private final OutputStream out;
  private long heldRows;
  private boolean closed;

  ColumnarWriter(ColumnarFile file, OutputStream out) {
    this.file = file;
    this.out = out;
    OPEN.incrementAndGet();
  }

  @Override
  public void write(StructColumn batch) throws IOException {
    if (closed) {
      throw new IOException("The file is closed, or an earlier write to it failed");
    }
    if (batch.size() == 0) {
      return;
    }
    try {
      int room = (int) (ROUND_ROWS - heldRows % ROUND_ROWS);
      if (batch.size() <= room) {
        append(batch);
      } else {
        for (int from = 0, to = room; from < batch.size(); from = to, to += ROUND_ROWS) {
          append(
              batch.select(
                  IntStream.range(from, batch.size()).toArray(),
                  Math.min(to, batch.size()) - from));
        }
      }
    } catch (IOException | RuntimeException e) {
      // A footer after half a stripe would make a broken file look whole.
      try (Closeable unused = this::release) {
        throw e;
      }
    }
  }

  private void append(StructColumn batch) throws IOException {
    file.append(batch);
    heldRows += batch.size();
    long least = Math.max(LEAST_BYTES, file.columns() * LEAST_BYTES_A_COLUMN);
    long share = Math.max(least, Math.min(MOST_BYTES, SHARED_BYTES / OPEN.get()));
    long held = file.heldBytes();
    long round = held * ROUND_ROWS / heldRows;
    boolean finishesRound =
        file instanceof ParquetRowGroups && heldRows < ROUND_ROWS && round <= MOST_SHARES * share;
    if (heldRows % ROUND_ROWS == 0 ? held + 2 * round >= share : held >= share && !finishesRound) {
      flush();
    }
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      try (Closeable unused = this::release) {
        flush();
        file.finish();
      }
    }
  }

  private void flush() throws IOException {
    if (heldRows > 0) {
      file.flush(heldRows);
      heldRows = 0;
    }
  }

  private void release() throws IOException {
    closed = true;
    OPEN.decrementAndGet();
    file.release();
    out.close();
  }
}
