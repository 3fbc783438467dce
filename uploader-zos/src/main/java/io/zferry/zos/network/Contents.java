package io.zferry.zos.network;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** An object's bytes, collected in memory and passed on without a copy. */
public final class Contents extends ByteArrayOutputStream {
  public Contents(int expected) {
    super(expected);
  }

  /** The bytes so far, which are valid until the next write. */
  public synchronized ByteBuffer bytes() {
    return ByteBuffer.wrap(buf, 0, count);
  }
}
