package io.zferry.framing;

import io.zferry.error.Message;
import io.zferry.error.OptionRef;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import io.zferry.overrides.Utf8Lines;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * Undoes a text transfer to UTF-8, after which a character may take several bytes. In the host's
 * code page, each field is at its offset again.
 */
final class LineTranslator extends ForwardingFramer {
  /** After this many lines of full length and no others, the file is taken to be padded. */
  private static final int PADDED_LINES = 8;

  private final CodePage page;
  private final boolean keepsAscii;
  private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
  private final CharsetEncoder encoder;
  private final int suspectLength;
  private CharBuffer characters = CharBuffer.allocate(0);
  private byte[] translated = new byte[0];

  /** How many lines there have been, or -1 once one was not of full length. */
  private long fullLines;

  LineTranslator(Framer inner, CodePage page, int suspectLength) {
    super(inner);
    this.page = page;
    this.suspectLength = suspectLength;
    keepsAscii = !page.isEbcdic();
    encoder = page.charset().newEncoder();
  }

  @Override
  public boolean next() throws IOException {
    if (!inner.next()) {
      return false;
    }
    offset = inner.offset;
    fullLines = fullLines >= 0 && inner.length == suspectLength ? fullLines + 1 : -1;
    if (keepsAscii && inner.isAscii()) {
      data = inner.data;
      start = inner.start;
      length = inner.length;
      return true;
    }
    if (fullLines > PADDED_LINES) {
      throw new FramingException(
          offset,
          Message.of(
              "this line has characters of several bytes, but as many bytes as those before it. %s",
              Utf8Lines.choice()));
    }
    translate();
    return true;
  }

  private void translate() throws FramingException {
    if (characters.capacity() < inner.length) {
      characters = CharBuffer.allocate(2 * inner.length);
    }
    if (decoder
        .reset()
        .decode(ByteBuffer.wrap(inner.data, inner.start, inner.length), characters.clear(), true)
        .isError()) {
      throw new FramingException(
          offset,
          Message.of(
              "this line is not UTF-8. Set the file's own code page with %s.",
              ReadOption.ENCODING));
    }
    translated =
        withRoom(
            translated, (int) Math.ceil(encoder.maxBytesPerChar()) * (characters.position() + 1));
    ByteBuffer out = ByteBuffer.wrap(translated);
    if (encoder.reset().encode(characters.flip(), out, true).isError()) {
      String format =
          "this line has a character%s that the code page %s lacks. Set the one from which the file was translated with %s, or %s if the copybook counts bytes.";
      String code = String.format(Locale.ROOT, ", U+%04X,", Character.codePointAt(characters, 0));
      OptionRef bytes = ReadOption.HOST_ENCODING.with("utf-8");
      throw new FramingException(
          offset,
          Message.of(format, code, page.name(), ReadOption.HOST_ENCODING, bytes),
          Message.of(format, "", page.name(), ReadOption.HOST_ENCODING, bytes));
    }
    encoder.flush(out);
    data = translated;
    start = 0;
    length = out.position();
  }
}
