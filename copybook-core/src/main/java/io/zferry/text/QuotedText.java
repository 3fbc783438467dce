package io.zferry.text;

import io.zferry.batch.Words;
import java.util.HexFormat;

/** UTF-8 text as a JSON string or a CSV cell. Text that needs no change goes eight bytes a step. */
public final class QuotedText {
  private static final long TOP_BITS = 0x8080808080808080L;
  private static final String SHORT_ESCAPED = "\"\\\b\t\n\f\r";
  private static final String SHORT_ESCAPES = "\"\\btnfr";

  /** The first bytes of U+0080 to U+00BF, and of U+2000 to U+2FFF. */
  private static final int LATIN_LEAD = 0xC2;

  private static final int PUNCTUATION_LEAD = 0xE2;

  private QuotedText() {}

  /** The text's array must have a word of room after it. */
  static void json(byte[] text, int start, int length, ByteSink out) {
    byte[] bytes = out.reserve(length + 2);
    int at = out.size() + 1;
    bytes[at - 1] = '"';
    for (int done = 0; done < length; done += Long.BYTES) {
      long word = Words.little(text, start + done);
      Words.putLittle(bytes, at + done, word);
      long marks =
          below(word, ' ')
              | matching(word, '"')
              | matching(word, '\\')
              | matching(word | 0x2020202020202020L, PUNCTUATION_LEAD);
      if (isMarked(marks, length - done)) {
        out.resize(at + done);
        escape(text, start + done, start + length, out);
        out.writeByte('"');
        return;
      }
    }
    bytes[at + length] = '"';
    out.resize(at + length + 1);
  }

  /**
   * Also escapes the characters past ASCII that end a line for some readers or steer a terminal.
   * EBCDIC's own new line, U+0085, is one.
   */
  private static void escape(byte[] text, int start, int end, ByteSink out) {
    for (int at = start; at < end; at++) {
      int first = text[at] & 0xFF;
      if (first < ' ' || first == '"' || first == '\\') {
        escape((char) first, out);
      } else if (first == LATIN_LEAD && at + 1 < end && text[at + 1] < (byte) 0xA0) {
        escape((char) (text[++at] & 0xFF), out);
      } else if (first == PUNCTUATION_LEAD
          && at + 2 < end
          && text[at + 1] == (byte) 0x80
          && (text[at + 2] & 0xFE) == 0xA8) {
        at += 2;
        escape((char) (0x2028 | text[at] & 1), out);
      } else {
        out.writeByte(first);
      }
    }
  }

  private static void escape(char character, ByteSink out) {
    out.writeByte('\\');
    int brief = SHORT_ESCAPED.indexOf(character);
    out.writeByte(brief < 0 ? 'u' : SHORT_ESCAPES.charAt(brief));
    for (int shift = 12; brief < 0 && shift >= 0; shift -= 4) {
      out.writeByte(HexFormat.of().withUpperCase().toLowHexDigit(character >>> shift));
    }
  }

  /** Empty text is quoted, to tell it from NULL. The array must have a word of room after it. */
  public static void csv(byte[] text, int start, int length, ByteSink out) {
    byte[] bytes = out.reserve(length);
    int at = out.size();
    // Some readers take a line that starts with # for a comment.
    boolean quoted = length == 0 || text[start] == '#';
    for (int done = 0; done < length && !quoted; done += Long.BYTES) {
      long word = Words.little(text, start + done);
      Words.putLittle(bytes, at + done, word);
      long marks =
          matching(word, '"') | matching(word, ',') | matching(word, '\n') | matching(word, '\r');
      quoted = isMarked(marks, length - done);
    }
    if (quoted) {
      quote(text, start, length, out);
    } else {
      out.resize(at + length);
    }
  }

  private static void quote(byte[] text, int start, int length, ByteSink out) {
    byte[] bytes = out.reserve(2 * length + 2);
    int end = out.size();
    bytes[end++] = '"';
    for (int done = 0; done < length; ) {
      long word = Words.little(text, start + done);
      Words.putLittle(bytes, end, word);
      int plain = Long.numberOfTrailingZeros(matching(word, '"') & TOP_BITS) >>> 3;
      int rest = Math.min(Long.BYTES, length - done);
      if (plain < rest) {
        bytes[end + plain + 1] = '"';
        end += plain + 2;
        done += plain + 1;
      } else {
        end += rest;
        done += rest;
      }
    }
    bytes[end] = '"';
    out.resize(end + 1);
  }

  /** Sets the top bit of the first byte that is below a limit, and of no byte before it. */
  private static long below(long word, int limit) {
    return word - limit * Words.ONES & ~word;
  }

  private static long matching(long word, int value) {
    return below(word ^ value * Words.ONES, 1);
  }

  private static boolean isMarked(long marks, int bytes) {
    return Long.numberOfTrailingZeros(marks & TOP_BITS) >>> 3 < Math.min(Long.BYTES, bytes);
  }
}
