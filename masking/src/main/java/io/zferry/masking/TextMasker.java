package io.zferry.masking;

import io.zferry.layout.Storage;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import org.jspecify.annotations.Nullable;

/** Masks text or a VARCHAR. The value keeps its length in bytes, so nothing after it moves. */
final class TextMasker implements FieldMasker {
  private final @Nullable Tokens tokens;
  private final boolean varying;
  private final boolean endsAtLowValue;
  private final byte[] space;
  private final byte[] star;
  private final boolean singleBytes;
  private final CharsetDecoder decoder;
  private final CharsetEncoder encoder;
  private CharBuffer text = CharBuffer.allocate(0);
  private ByteBuffer masked = ByteBuffer.allocate(0);

  /** Without {@code tokens}, it keeps the last four characters. */
  TextMasker(Storage stored, @Nullable Tokens tokens) {
    this.tokens = tokens;
    varying = stored instanceof Storage.Varying;
    Storage.Text storage =
        (Storage.Text) (stored instanceof Storage.Varying counted ? counted.value() : stored);
    endsAtLowValue = storage.rule() == Storage.TextRule.ENDS_AT_LOW_VALUE;
    Charset charset = storage.page().charset();
    space = storage.page().space();
    star = "*".getBytes(charset);
    decoder = charset.newDecoder();
    encoder = charset.newEncoder();
    singleBytes = encoder.maxBytesPerChar() == 1;
  }

  @Override
  public boolean mask(byte[] data, int at, int present) {
    if (Fill.isUnset(data, at, present)) {
      return true;
    }
    if (!varying) {
      int length =
          Fill.trimmed(
              data, at, endsAtLowValue ? beforeLowValue(data, at, present) : present, space);
      if (endsAtLowValue) {
        Fill.with(data, at + length, at + present, space);
      }
      return maskValue(data, at, length);
    }
    int room = present - Short.BYTES;
    int stated = room < 0 ? 0 : ByteBuffer.wrap(data).getChar(at) * space.length;
    if (stated > room) {
      return Fill.isAll(data, at, present, space);
    }
    // The room after the value may hold an earlier one.
    Fill.with(data, at + Short.BYTES + stated, at + present, space);
    return maskValue(data, at + Short.BYTES, Fill.trimmed(data, at + Short.BYTES, stated, space));
  }

  private int beforeLowValue(byte[] data, int at, int present) {
    int length = 0;
    while (length + space.length <= present
        && (data[at + length] != 0 || data[at + length + space.length - 1] != 0)) {
      length += space.length;
    }
    return length;
  }

  private boolean maskValue(byte[] data, int at, int length) {
    if (tokens == null && singleBytes) {
      Fill.with(data, at, at + Math.max(0, length - KEPT), star);
      return true;
    }
    if (masked.capacity() < length) {
      text = CharBuffer.allocate(2 * length);
      masked = ByteBuffer.allocate(length);
    }
    if (!decoder
        .reset()
        .decode(ByteBuffer.wrap(data, at, length), text.clear(), true)
        .isUnderflow()) {
      return false;
    }
    text.flip();
    if (tokens == null) {
      int hidden = Math.max(0, Character.codePointCount(text, 0, text.limit()) - KEPT);
      text.position(Character.offsetByCodePoints(text, 0, hidden));
    } else if (!tokens.text(text.array(), text.limit())) {
      return false;
    }
    if (!encoder.reset().encode(text, masked.clear(), true).isUnderflow()
        || !encoder.flush(masked).isUnderflow()
        || (tokens == null ? masked.position() > length : masked.position() != length)) {
      return false;
    }
    int start = at + length - masked.position();
    Fill.with(data, at, start, star);
    masked.get(0, data, start, masked.position());
    return true;
  }
}
