package io.zferry.format.columnar;

import io.zferry.batch.LongColumn;
import io.zferry.text.ByteSink;

/** What the columns of one file share: the compression, scratch arrays and limits on memory. */
public final class Workspace {
  private static final int ENTRIES_OF_ALL_COLUMNS = 300_000;

  private final Compression compression;
  private final ByteSink compressed = new ByteSink();
  private final ByteSink bytes = new ByteSink();
  private final int columns;
  private long[] longs = new long[0];

  public Workspace(int columns, Compression compression) {
    this.compression = compression;
    this.columns = Math.max(1, columns);
  }

  /**
   * How many bytes a column gathers before they are compressed. In a wide table they are fewer, or
   * its stripes would be short and its footer, with an entry for each column of each, huge.
   */
  public int chunkBytes() {
    return Math.max(2 << 10, Math.min(96 << 10, (20 << 20) / columns));
  }

  /** The most that an ORC chunk holds. A reader keeps a buffer of this size for every stream. */
  public int mostChunkBytes() {
    return Math.max(16 << 10, Math.min(256 << 10, Integer.highestOneBit((64 << 20) / columns)));
  }

  /** With more entries, looking a value up misses the cache and costs more than compressing it. */
  public ValueDictionary textDictionary() {
    return dictionary(1 << 15);
  }

  public ValueDictionary numberDictionary() {
    return dictionary(1 << 10);
  }

  private ValueDictionary dictionary(int mostEntries) {
    return new ValueDictionary(Math.min(mostEntries, ENTRIES_OF_ALL_COLUMNS / columns));
  }

  /** Returns the compressed chunk, which is good until the next call. */
  ByteSink compress(byte[] from, int start, int length, boolean brief) {
    compressed.resize(0);
    compression.compress(from, start, length, brief, compressed);
    return compressed;
  }

  /** Returns an empty sink, which is good until the next call. */
  public ByteSink bytes() {
    bytes.resize(0);
    return bytes;
  }

  /** Returns room for {@code count} numbers, which is good until the next call. */
  public long[] longs(int count) {
    if (count > longs.length) {
      longs = new long[Math.max(count, longs.length * 2)];
    }
    return longs;
  }

  /** Returns the values that are not NULL, side by side. They must not be changed. */
  public long[] present(LongColumn column) {
    long[] values = column.values();
    if (column.nullCount() == 0) {
      return values;
    }
    long[] kept = longs(column.size());
    boolean[] nulls = column.nulls();
    int count = 0;
    for (int row = 0; row < column.size(); row++) {
      kept[count] = values[row];
      count += nulls[row] ? 0 : 1;
    }
    return kept;
  }

  public void release() {
    compression.release();
  }
}
