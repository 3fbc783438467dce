package io.zferry.codec;

import io.zferry.layout.CodePage;
import java.util.Arrays;

/** Mixed EBCDIC, with double-byte runs between shift codes, and PIC G, which is one bare run. */
final class ShiftTranscoder extends Transcoder {
  private static final int SPACE = 0x40;

  private final PageTable table;
  private final char[] doubles;
  private final LongDoubles longDoubles;
  private final boolean graphic;

  ShiftTranscoder(CodePage page, boolean graphic) {
    super(page, SPACE);
    table = PageTable.of(page);
    doubles = table.doubles();
    longDoubles = table.longDoubles();
    this.graphic = graphic;
  }

  @Override
  int width() {
    return graphic ? 2 : 1;
  }

  /**
   * Double-byte spaces pad a run too, inside its shift codes. No other pair ends in these bytes.
   */
  @Override
  int trim(byte[] data, int at, int length) {
    int rest = super.trim(data, at, length);
    while (rest > 0 && !graphic && isShift(data[at + rest - 1])) {
      rest = rest == 1 ? 0 : super.trim(data, at, rest - 1);
    }
    return rest;
  }

  private static boolean isShift(byte value) {
    return value == PageTable.SHIFT_OUT || value == PageTable.SHIFT_IN;
  }

  @Override
  public int toUtf8(byte[] data, int at, int length, byte[] out, int to) {
    boolean shifted = graphic;
    int end = to;
    int next = at;
    while (next < at + length) {
      byte first = data[next++];
      if (!graphic && isShift(first)) {
        shifted = first == PageTable.SHIFT_OUT;
        continue;
      }
      if (shifted && next == at + length) {
        return -1;
      }
      char character =
          shifted ? doubles[(first & 0xFF) << 8 | data[next++] & 0xFF] : table.single(first);
      if (character != PageTable.UNMAPPED) {
        end = put(character, out, end);
        continue;
      }
      byte[] text = longDoubles.text(shifted ? (first & 0xFF) << 8 | data[next - 1] & 0xFF : 0);
      if (text.length == 0) {
        return -1;
      }
      System.arraycopy(text, 0, out, end, text.length);
      end += text.length;
    }
    return end;
  }

  @Override
  int fromUtf8Padded(byte[] in, int from, int length, byte[] out, int to, int room) {
    char[] singleCodes = table.singleCodes();
    char[] doubleCodes = table.doubleCodes();
    boolean shifted = graphic;
    int end = to;
    for (int at = from; at < from + length; ) {
      char character = character(in, at, from + length);
      int longCode = longDoubles.codeAt(character, in, at, from + length);
      boolean wide = graphic || longCode >= 0 || singleCodes[character] == PageTable.NO_CODE;
      char code =
          longCode >= 0 ? (char) longCode : wide ? doubleCodes[character] : singleCodes[character];
      at += longCode >= 0 ? longDoubles.text(longCode).length : characterBytes(in[at]);
      if (code == PageTable.NO_CODE) {
        return UNMAPPED;
      }
      // A run needs room for the shift code that closes it, too.
      int needed = (wide == shifted ? 0 : 1) + (graphic ? 2 : wide ? 3 : 1);
      if (end + needed > to + room) {
        return TOO_LONG;
      }
      if (wide != shifted) {
        out[end++] = wide ? PageTable.SHIFT_OUT : PageTable.SHIFT_IN;
        shifted = wide;
      }
      if (wide) {
        out[end++] = (byte) (code >>> 8);
      }
      out[end++] = (byte) code;
    }
    if (shifted && !graphic) {
      out[end++] = PageTable.SHIFT_IN;
    }
    Arrays.fill(out, end, to + room, (byte) SPACE);
    return end - to;
  }
}
