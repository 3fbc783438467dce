package io.zferry.framing;

import io.zferry.batch.Words;
import java.io.IOException;
import java.util.Arrays;

/** RECFM F and FB. */
final class FixedFramer extends Framer {
  private final int lrecl;

  FixedFramer(Window in, int lrecl) {
    super(in);
    this.lrecl = lrecl;
  }

  @Override
  public boolean next() throws IOException {
    if (in.has(lrecl)) {
      take(0, lrecl);
      return true;
    }
    if (in.available() > 0) {
      throw FramingException.cutShort(in.offset(), "a record", lrecl, in.available());
    }
    return false;
  }

  @Override
  public boolean isRepeated() throws IOException {
    // Looking ahead may slide the window from under the record.
    data = Arrays.copyOfRange(data, start, start + lrecl + Words.SLACK);
    start = 0;
    return in.has(lrecl)
        && Arrays.equals(data, 0, lrecl, in.data, in.position, in.position + lrecl);
  }

  @Override
  public void seek(long from, long to) throws IOException {
    in.skipTo(from + Math.floorMod(-from, lrecl));
  }
}
