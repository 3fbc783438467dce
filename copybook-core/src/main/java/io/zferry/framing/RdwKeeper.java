package io.zferry.framing;

import io.zferry.error.Message;
import io.zferry.options.ReadOption;
import java.io.IOException;

/** Puts an RDW in front of each record, as a program sees it whatever the transfer has left. */
final class RdwKeeper extends ForwardingFramer {
  private final int ownBytes;

  RdwKeeper(Framer inner, boolean countThemselves) {
    super(inner);
    ownBytes = countThemselves ? Descriptor.BYTES : 0;
  }

  @Override
  public boolean next() throws IOException {
    if (!inner.next()) {
      return false;
    }
    offset = inner.offset;
    length = Descriptor.BYTES + inner.length;
    int stated = ownBytes + inner.length;
    if (stated > Character.MAX_VALUE) {
      throw new FramingException(
          offset,
          Message.of(
              "this record of %s bytes is too long for the RDW that %s needs.",
              inner.length, ReadOption.KEEP_RDW));
    }
    data = withRoom(data, length);
    data[0] = (byte) (stated >>> Byte.SIZE);
    data[1] = (byte) stated;
    data[2] = 0;
    data[3] = 0;
    System.arraycopy(inner.data, inner.start, data, Descriptor.BYTES, inner.length);
    return true;
  }
}
