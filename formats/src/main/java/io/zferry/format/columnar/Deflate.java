package io.zferry.format.columnar;

import io.zferry.text.ByteSink;
import java.util.zip.Deflater;

/** Bare DEFLATE, which ORC calls ZLIB. It needs only the JDK, and on z/OS zEDC does the work. */
public final class Deflate implements Compression {
  private static final int SPARE_BYTES = 64;

  private final Deflater deflater;

  /** Unless it {@code compresses}, no chunk shrinks, and so each is stored as it is. */
  public Deflate(boolean compresses) {
    deflater = new Deflater(compresses ? Deflater.BEST_SPEED : Deflater.NO_COMPRESSION, true);
  }

  @Override
  public void compress(byte[] from, int start, int length, boolean brief, ByteSink to) {
    deflater.reset();
    deflater.setInput(from, start, length);
    deflater.finish();
    int room = length + SPARE_BYTES;
    while (!deflater.finished()) {
      int used = to.size();
      to.resize(used + deflater.deflate(to.reserve(room), used, room));
    }
  }

  @Override
  public void release() {
    deflater.end();
  }
}
