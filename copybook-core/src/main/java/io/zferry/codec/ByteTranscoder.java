package io.zferry.codec;

import io.zferry.batch.Words;
import io.zferry.layout.CodePage;
import java.util.Arrays;

/** A page of single bytes. Text that comes out as ASCII, as most does, goes eight bytes a step. */
final class ByteTranscoder extends Transcoder {
  /** The longest field that is done in two words, with no loop. */
  static final int BRIEF = 2 * Long.BYTES;

  private static final long NOT_ASCII = 0x8080808080808080L;

  private final PageTable table;
  private final char[] pairs;
  private final long[] sequences;
  private final long spaces;

  ByteTranscoder(CodePage page) {
    super(page, page.space()[0]);
    table = PageTable.of(page);
    pairs = table.asciiPairs();
    sequences = table.sequences();
    spaces = (page.space()[0] & 0xFF) * Words.ONES;
  }

  @Override
  public int toUtf8(byte[] data, int at, int length, byte[] out, int to) {
    long seen = 0;
    long ascii = 0;
    int done = 0;
    do {
      seen |= ascii;
      ascii = translate(pairs, Words.little(data, at + done));
      Words.putLittle(out, to + done, ascii);
      done += Long.BYTES;
    } while (done < length);
    seen |= ascii << 8 * (done - length);
    return (seen & NOT_ASCII) == 0 ? to + length : eachByte(data, at, length, out, to);
  }

  /**
   * Trims and writes a brief field, with no branch on the length of its text. Returns that length,
   * or no more than 0 for a field that is blank or not ASCII.
   */
  int briefAscii(byte[] data, int at, int length, byte[] out, int to) {
    long firstMask = Words.lowBytes(Math.min(length, Long.BYTES));
    long first = Words.little(data, at) & firstMask;
    long ascii = translate(pairs, first);
    Words.putLittle(out, to, ascii);
    int padding = Long.numberOfLeadingZeros(first & notPadding) >>> 3;
    if (length > Long.BYTES) {
      long second = Words.little(data, at + Long.BYTES) & Words.lowBytes(length - Long.BYTES);
      long more = translate(pairs, second);
      Words.putLittle(out, to + Long.BYTES, more);
      ascii |= more;
      int last = Long.numberOfLeadingZeros(second & notPadding) >>> 3;
      padding = last - Long.BYTES + (padding & -(last >>> 3));
    }
    return (ascii & NOT_ASCII) == 0 ? Long.BYTES - padding : -1;
  }

  private static long translate(char[] pairs, long word) {
    return pairs[(char) word]
        | (long) pairs[(char) (word >>> 16)] << 16
        | (long) pairs[(char) (word >>> 32)] << 32
        | (long) pairs[(char) (word >>> 48)] << 48;
  }

  private int eachByte(byte[] data, int at, int length, byte[] out, int to) {
    int end = to;
    long seen = 0;
    for (int i = at; i < at + length; i++) {
      long sequence = sequences[data[i] & 0xFF];
      Words.putLittle(out, end, sequence);
      end += (byte) (sequence >>> Integer.SIZE);
      seen |= sequence;
    }
    return seen < 0 ? -1 : end;
  }

  @Override
  int fromUtf8Padded(byte[] in, int from, int length, byte[] out, int to, int room) {
    char[] codes = table.asciiPairCodes();
    if (length > room || codes.length == 0 || from + length + Long.BYTES > in.length) {
      return eachCharacter(in, from, length, out, to, room);
    }
    long seen = 0;
    for (int done = 0; done < room; done += Long.BYTES) {
      long word = spaces;
      if (done < length) {
        long text = Words.lowBytes(Math.min(Long.BYTES, length - done));
        long ascii = Words.little(in, from + done) & text;
        seen |= ascii;
        word = translate(codes, ascii) & text | spaces & ~text;
      }
      if (room - done >= Long.BYTES) {
        Words.putLittle(out, to + done, word);
      } else {
        Words.mergeLittle(out, to + done, word, Words.lowBytes(room - done));
      }
    }
    return (seen & NOT_ASCII) == 0 ? length : eachCharacter(in, from, length, out, to, room);
  }

  private int eachCharacter(byte[] in, int from, int length, byte[] out, int to, int room) {
    char[] codes = table.singleCodes();
    int written = 0;
    for (int at = from; at < from + length; at += characterBytes(in[at])) {
      if (written == room) {
        return TOO_LONG;
      }
      char code = codes[character(in, at, from + length)];
      if (code == PageTable.NO_CODE) {
        return UNMAPPED;
      }
      out[to + written++] = (byte) code;
    }
    Arrays.fill(out, to + written, to + room, (byte) spaces);
    return written;
  }
}
