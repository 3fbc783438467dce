package io.zferry.codec;

import io.zferry.batch.Words;
import io.zferry.layout.CodePage;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The characters of a code page's single bytes, and of a mixed page's double bytes. */
public final class PageTable {
  public static final char UNMAPPED = '\uFFFD';

  static final char NO_CODE = '\uFFFF';
  public static final byte SHIFT_OUT = 0x0E;
  public static final byte SHIFT_IN = 0x0F;

  private static final Map<CodePage, PageTable> TABLES = new ConcurrentHashMap<>();

  private final Charset charset;
  private final char[] singles = new char[256];
  private final long[] sequences = new long[256];
  private final boolean mixed;
  private final LongDoubles longDoubles = new LongDoubles();
  private volatile char @Nullable [] doubles;
  private volatile char @Nullable [] asciiPairs;
  private volatile char @Nullable [] singleCodes;
  private volatile char @Nullable [] doubleCodes;
  private volatile char @Nullable [] asciiPairCodes;

  private PageTable(CodePage page) {
    charset = page.charset();
    for (int value = 0; value < 256; value++) {
      singles[value] = decode((byte) value);
    }
    if (page.isEbcdic() && !page.equals(CodePage.BQSH)) {
      // The JDK folds both line ends into one on some pages, and swaps them on others.
      singles[0x15] = '\u0085';
      singles[0x25] = '\n';
    }
    mixed = page.isEbcdic() && !isSingleByte();
    Arrays.setAll(sequences, value -> sequence(singles[value]));
  }

  private static long sequence(char character) {
    byte[] utf8 = new byte[Long.BYTES];
    long length = Transcoder.put(character, utf8, 0);
    return character == UNMAPPED ? Long.MIN_VALUE : length << Integer.SIZE | Words.little(utf8, 0);
  }

  /**
   * Each single byte's UTF-8 in the low bytes, and their count in the fifth. Unmapped is negative.
   */
  long[] sequences() {
    return sequences;
  }

  public static PageTable of(CodePage page) {
    return TABLES.computeIfAbsent(page, PageTable::new);
  }

  private char decode(byte... bytes) {
    String text = text(charset.newDecoder(), bytes);
    return text.length() == 1 ? text.charAt(0) : UNMAPPED;
  }

  /** Nothing where the bytes are unmapped. A lenient decoder of ICU would give U+001A for some. */
  private static String text(CharsetDecoder decoder, byte... bytes) {
    CharBuffer text = CharBuffer.allocate(4);
    boolean mapped =
        !decoder.reset().decode(ByteBuffer.wrap(bytes), text, true).isError()
            && !decoder.flush(text).isError();
    return mapped ? text.flip().toString() : "";
  }

  public char single(byte value) {
    return singles[value & 0xFF];
  }

  boolean isSingleByte() {
    return charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1;
  }

  /** Whether double-byte runs stand between shift codes. */
  public boolean isMixed() {
    return mixed;
  }

  /** The character of each double byte. */
  synchronized char[] doubles() {
    char[] table = doubles;
    if (table == null) {
      table = new char[1 << 16];
      Arrays.fill(table, UNMAPPED);
      CharsetDecoder decoder = charset.newDecoder();
      for (int first = 0x40; first < 0xFF; first++) {
        for (int second = 0x40; second < 0xFF; second++) {
          String text =
              mixed
                  ? text(decoder, SHIFT_OUT, (byte) first, (byte) second)
                  : text(decoder, (byte) first, (byte) second);
          if (text.length() == 1) {
            table[first << 8 | second] = text.charAt(0);
          } else if (mixed && !text.isEmpty()) {
            longDoubles.add(first << 8 | second, text);
          }
        }
      }
      doubles = table;
    }
    return table;
  }

  /** For each two single bytes, their two ASCII bytes. Any other character gives X'80'. */
  char[] asciiPairs() {
    char[] table = asciiPairs;
    if (table == null) {
      table = new char[1 << 16];
      for (int pair = 0; pair < table.length; pair++) {
        int first = singles[pair >>> 8];
        int second = singles[pair & 0xFF];
        table[pair] = (char) ((first < 0x80 ? first : 0x80) << 8 | (second < 0x80 ? second : 0x80));
      }
      asciiPairs = table;
    }
    return table;
  }

  /** The single byte of each character, or {@link #NO_CODE}. */
  char[] singleCodes() {
    char[] table = singleCodes;
    if (table == null) {
      table = inverse(singles);
      singleCodes = table;
    }
    return table;
  }

  /** The double byte of each character, or {@link #NO_CODE}. */
  char[] doubleCodes() {
    char[] table = doubleCodes;
    if (table == null) {
      table = inverse(doubles());
      doubleCodes = table;
    }
    return table;
  }

  /** Of two codes for one character, the one that the JDK writes wins. */
  private char[] inverse(char[] characters) {
    char[] codes = new char[1 << 16];
    Arrays.fill(codes, NO_CODE);
    for (int code = 0; code < characters.length; code++) {
      char character = characters[code];
      if (character != UNMAPPED && (codes[character] == NO_CODE || jdkCode(character) == code)) {
        codes[character] = (char) code;
      }
    }
    return codes;
  }

  private int jdkCode(char character) {
    int code = 0;
    for (byte part : String.valueOf(character).getBytes(charset)) {
      code = mixed && (part == SHIFT_OUT || part == SHIFT_IN) ? code : code << 8 | part & 0xFF;
    }
    return code;
  }

  /** For each two ASCII bytes, their two bytes. It is empty if the page lacks any of ASCII. */
  char[] asciiPairCodes() {
    char[] table = asciiPairCodes;
    if (table == null) {
      char[] codes = singleCodes();
      boolean complete = new String(codes, 0, 0x80).indexOf(NO_CODE) < 0;
      table = new char[complete ? 1 << 16 : 0];
      for (int pair = 0; pair < table.length; pair++) {
        table[pair] = (char) (codes[pair >>> 8 & 0x7F] << 8 | codes[pair & 0x7F]);
      }
      asciiPairCodes = table;
    }
    return table;
  }

  /** The double-byte codes that {@link #doubles} has no room for. */
  LongDoubles longDoubles() {
    doubles();
    return longDoubles;
  }
}
