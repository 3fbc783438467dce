package io.zferry.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.Words;
import io.zferry.layout.CodePage;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** UTF-8, UTF-16 and the other multi-byte pages, through the JDK's strict decoder. */
final class CharsetTranscoder extends Transcoder {
  private final CharsetDecoder decoder;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final CharsetDecoder utf8Decoder = UTF_8.newDecoder();
  private @Nullable CharsetEncoder pageEncoder;
  private final byte[] space;
  private CharBuffer characters = CharBuffer.allocate(0);

  CharsetTranscoder(CodePage page) {
    super(page, ' ');
    decoder = page.charset().newDecoder();
    // The pages that are double-byte EBCDIC throughout have only the double-byte space.
    byte[] wideSpace = {0x40, 0x40};
    space = new String(wideSpace, page.charset()).equals("\u3000") ? wideSpace : page.space();
  }

  @Override
  int width() {
    return space.length;
  }

  @Override
  int trim(byte[] data, int at, int length) {
    int width = space.length;
    if (width == 1) {
      return super.trim(data, at, length);
    }
    long padding = Words.big(Arrays.copyOf(space, Long.BYTES), 0, width);
    int rest = length;
    while (rest >= width) {
      long last = Words.big(data, at + rest - width, width);
      if (last != 0 && last != padding) {
        break;
      }
      rest -= width;
    }
    return rest;
  }

  @Override
  public int toUtf8(byte[] data, int at, int length, byte[] out, int to) {
    if (characters.capacity() < 2 * length) {
      characters = CharBuffer.allocate(2 * length);
    }
    if (decoder
        .reset()
        .decode(ByteBuffer.wrap(data, at, length), characters.clear(), true)
        .isError()) {
      return -1;
    }
    ByteBuffer utf8 = ByteBuffer.wrap(out).position(to);
    return encoder.reset().encode(characters.flip(), utf8, true).isError() ? -1 : utf8.position();
  }

  @Override
  int fromUtf8Padded(byte[] in, int from, int length, byte[] out, int to, int room) {
    if (characters.capacity() < length) {
      characters = CharBuffer.allocate(length);
    }
    if (!page.charset().canEncode()
        || utf8Decoder
            .reset()
            .decode(ByteBuffer.wrap(in, from, length), characters.clear(), true)
            .isError()) {
      return UNMAPPED;
    }
    if (pageEncoder == null) {
      pageEncoder = page.charset().newEncoder();
    }
    ByteBuffer field = ByteBuffer.wrap(out, to, room);
    CoderResult result = pageEncoder.reset().encode(characters.flip(), field, true);
    result = result.isUnderflow() ? pageEncoder.flush(field) : result;
    if (!result.isUnderflow()) {
      return result.isOverflow() ? TOO_LONG : UNMAPPED;
    }
    int written = field.position() - to;
    for (int i = written; i < room; i++) {
      out[to + i] = space[(i - written) % space.length];
    }
    return written;
  }
}
