package io.zferry.cli.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.ZferryException;
import io.zferry.print.TextEncoder;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CoderResult;

/**
 * Turns one shard's chunks from UTF-8 into the output's code page, and counts lines for messages.
 */
final class Recoder {
  private final String path;
  private final TextEncoder encoder;
  private long line = 1;
  private long column = 1;

  Recoder(String path, TextEncoder encoder) {
    this.path = path;
    this.encoder = encoder;
  }

  byte[] recode(byte[] chunk) {
    CharBuffer characters = CharBuffer.allocate(chunk.length);
    CoderResult result = UTF_8.newDecoder().decode(ByteBuffer.wrap(chunk), characters, true);
    String text = characters.flip().toString();
    if (result.isError()) {
      throw refusal(text, text.length(), "the bytes are not UTF-8");
    }
    try {
      byte[] bytes = encoder.encode(text);
      advance(text, text.length());
      return bytes;
    } catch (TextEncoder.Unmappable lacking) {
      throw refusal(text, lacking.index(), String.valueOf(lacking.getMessage()));
    }
  }

  private void advance(String text, int until) {
    int start = 0;
    for (int end = text.indexOf('\n'); end >= 0 && end < until; end = text.indexOf('\n', start)) {
      line++;
      column = 1;
      start = end + 1;
    }
    column += text.codePointCount(start, until);
  }

  private ZferryException refusal(String text, int index, String reason) {
    advance(text, index);
    return ZferryException.data(
        path + ", line " + line + ", character " + column + ": " + reason + ".");
  }
}
