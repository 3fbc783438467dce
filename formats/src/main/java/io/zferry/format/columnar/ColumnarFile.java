package io.zferry.format.columnar;

import io.zferry.batch.StructColumn;
import java.io.IOException;

/** A file that holds rows in memory by column, and writes them a stripe or row group at a time. */
public interface ColumnarFile {
  /** How many columns are stored, nested ones counted. */
  int columns();

  void append(StructColumn batch);

  /** About how much memory the rows appended since the last flush take. */
  long heldBytes();

  /** Writes the rows that are held, of which there are {@code rows}. */
  void flush(long rows) throws IOException;

  /** Writes the footer. */
  void finish() throws IOException;

  /** Frees native memory, whether or not the file was finished. */
  void release();
}
