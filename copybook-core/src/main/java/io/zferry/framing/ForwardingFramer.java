package io.zferry.framing;

import io.zferry.batch.Words;
import java.io.IOException;

/** Takes its records and boundaries from another framer. */
abstract class ForwardingFramer extends Framer {
  final Framer inner;

  ForwardingFramer(Framer inner) {
    super(inner.in);
    this.inner = inner;
  }

  /** An array with room for a record of so many bytes: {@code own}, if that has it. */
  static byte[] withRoom(byte[] own, int bytes) {
    return bytes + Words.SLACK <= own.length ? own : new byte[bytes + bytes / 2 + Words.SLACK];
  }

  @Override
  public final void seek(long from, long to) throws IOException {
    inner.seek(from, to);
  }

  @Override
  public final boolean isAtUnit() throws IOException {
    return inner.isAtUnit();
  }

  @Override
  public final void resume(Boundary boundary) throws IOException {
    inner.resume(boundary);
  }

  @Override
  public Boundary boundary() {
    return inner.boundary();
  }

  @Override
  public long unit() {
    return inner.unit();
  }

  @Override
  final boolean atEnd() throws IOException {
    return inner.atEnd();
  }
}
