package io.zferry.zos.host;

import java.io.Closeable;
import java.io.IOException;

/** Reads records from a dataset or a stream. */
public interface Records extends Closeable {
  /** Reads one record and returns its length, or -1 at the end. */
  int read(byte[] record) throws IOException;
}
