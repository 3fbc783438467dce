package io.zferry.cloud.storage;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Gzip at the level that costs least. Give it large blocks: zEDC takes over only from those. */
public final class FastGzip extends GZIPOutputStream {
  public static final int BLOCK = 1 << 18;

  public FastGzip(OutputStream out) throws IOException {
    super(out, BLOCK);
    def.setLevel(Deflater.BEST_SPEED);
  }
}
