package io.zferry.codec;

import io.zferry.batch.Words;
import io.zferry.layout.CodePage;
import io.zferry.layout.Storage;

/** Turns text in one code page into UTF-8, and back. */
public abstract class Transcoder {
  /** UTF-8 needs no more than this many bytes for each byte of any page. */
  public static final int GROWTH = 3;

  static final int TOO_LONG = -1;
  static final int UNMAPPED = -2;

  final CodePage page;

  /** Clears the one bit of a space, so that spaces and X'00' both become zero. */
  final long notPadding;

  Transcoder(CodePage page, int space) {
    this.page = page;
    notPadding = ~(space * Words.ONES);
  }

  public static Transcoder of(Storage storage) {
    if (storage instanceof Storage.Raw) {
      return new RawTranscoder();
    }
    if (storage instanceof Storage.Graphic graphic) {
      return new ShiftTranscoder(graphic.page(), true);
    }
    CodePage page = ((Storage.Text) storage).page();
    PageTable table = PageTable.of(page);
    if (table.isSingleByte()) {
      return new ByteTranscoder(page);
    }
    return table.isMixed() ? new ShiftTranscoder(page, false) : new CharsetTranscoder(page);
  }

  /** Writes the text at {@code to} and returns its end, or -1 if the page does not map it. */
  public abstract int toUtf8(byte[] data, int at, int length, byte[] out, int to);

  /** The bytes of a character position. */
  int width() {
    return 1;
  }

  /** The length without trailing spaces and X'00'. */
  int trim(byte[] data, int at, int length) {
    int rest = length;
    for (; rest > Long.BYTES; rest -= Long.BYTES) {
      long kept = Words.little(data, at + rest - Long.BYTES) & notPadding;
      if (kept != 0) {
        return rest - (Long.numberOfLeadingZeros(kept) >>> 3);
      }
    }
    long kept = Words.little(data, at) & notPadding & Words.lowBytes(rest);
    return Long.BYTES - (Long.numberOfLeadingZeros(kept) >>> 3);
  }

  /** Writes a character of the Basic Multilingual Plane, and returns its end. */
  static int put(char character, byte[] out, int to) {
    if (character < 0x80) {
      out[to] = (byte) character;
      return to + 1;
    }
    if (character < 0x800) {
      out[to] = (byte) (0xC0 | character >> 6);
      out[to + 1] = (byte) (0x80 | character & 0x3F);
      return to + 2;
    }
    out[to] = (byte) (0xE0 | character >> 12);
    out[to + 1] = (byte) (0x80 | character >> 6 & 0x3F);
    out[to + 2] = (byte) (0x80 | character & 0x3F);
    return to + 3;
  }

  /**
   * Writes UTF-8 text in the page, and fills the rest of the room with spaces. Returns the bytes of
   * the text, or {@link #TOO_LONG} or {@link #UNMAPPED}.
   */
  abstract int fromUtf8Padded(byte[] in, int from, int length, byte[] out, int to, int room);

  static EncodeError errorOf(int failure) {
    return failure == TOO_LONG ? EncodeError.TOO_LONG : EncodeError.UNMAPPED;
  }

  /** The bytes of the UTF-8 character that starts with {@code first}. */
  static int characterBytes(byte first) {
    return first >= 0 ? 1 : Integer.numberOfLeadingZeros(~first << 24);
  }

  /** The character at {@code at}. One that is malformed, or beyond 16 bits, is in no table. */
  static char character(byte[] in, int at, int end) {
    int bytes = characterBytes(in[at]);
    if (in[at] >= 0) {
      return (char) in[at];
    }
    if (bytes < 2 || bytes > 3 || at + bytes > end) {
      return PageTable.UNMAPPED;
    }
    int character = in[at] & 0x7F >> bytes;
    for (int i = 1; i < bytes; i++) {
      if ((in[at + i] & 0xC0) != 0x80) {
        return PageTable.UNMAPPED;
      }
      character = character << 6 | in[at + i] & 0x3F;
    }
    return (char) character;
  }
}
