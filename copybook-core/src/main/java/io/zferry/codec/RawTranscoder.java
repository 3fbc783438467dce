package io.zferry.codec;

import io.zferry.layout.CodePage;
import java.util.Arrays;

/** The bytes of a VARBINARY, which pass unchanged. */
final class RawTranscoder extends Transcoder {
  RawTranscoder() {
    super(CodePage.UTF8, 0);
  }

  @Override
  public int toUtf8(byte[] data, int at, int length, byte[] out, int to) {
    System.arraycopy(data, at, out, to, length);
    return to + length;
  }

  @Override
  int fromUtf8Padded(byte[] in, int from, int length, byte[] out, int to, int room) {
    if (length > room) {
      return TOO_LONG;
    }
    Arrays.fill(out, toUtf8(in, from, length, out, to), to + room, (byte) 0);
    return length;
  }
}
