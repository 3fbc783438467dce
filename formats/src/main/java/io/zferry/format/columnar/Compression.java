package io.zferry.format.columnar;

import io.zferry.text.ByteSink;

/** One file's way to compress its chunks. */
public interface Compression {
  /**
   * Puts the compressed bytes in an empty sink.
   *
   * @param brief whether a shorter search for repeats will do
   */
  void compress(byte[] from, int start, int length, boolean brief, ByteSink to);

  /** Frees the memory that it holds outside the heap. */
  void release();
}
