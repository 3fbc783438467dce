package io.zferry.batch;

import java.io.Closeable;
import java.io.IOException;

/** Writes batches to one file. Closing it completes the file and closes its stream. */
public interface BatchWriter extends Closeable {
  /** Writes a batch whose fields are the schema's columns. Its arrays are reused afterwards. */
  void write(StructColumn batch) throws IOException;
}
