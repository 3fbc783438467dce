package io.zferry.framing;

import java.io.IOException;

/** Variable records whose descriptors were lost. */
final class LayoutLengthFramer extends Framer {
  private final Lengths lengths;

  LayoutLengthFramer(Window in, Lengths lengths) {
    super(in);
    this.lengths = lengths;
  }

  @Override
  public boolean next() throws IOException {
    // One byte more than the longest record, so that the last record can be told.
    if (!in.has(lengths.longest() + 1) && in.available() == 0) {
      return false;
    }
    int bytes = lengths.of(in.data, in.position, in.available(), in.offset());
    if (bytes > in.available()) {
      throw FramingException.cutShort(in.offset(), "a record", bytes, in.available());
    }
    take(0, bytes);
    return true;
  }
}
