package io.zferry.read;

import java.util.Arrays;

/** How often each byte stands in some bytes, and what kind of text that makes them. */
public final class ByteHistogram {
  private static final byte EBCDIC_SPACE = 0x40;

  private final int[] counts = new int[256];
  private int doubledSpaces;

  public void add(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++) {
      counts[bytes[i] & 0xFF]++;
    }
    for (int i = from + 1; i < to && doubledSpaces < 2; i++) {
      doubledSpaces += bytes[i] == EBCDIC_SPACE && bytes[i - 1] == EBCDIC_SPACE ? 1 : 0;
    }
  }

  private int count(int first, int last) {
    return Arrays.stream(counts, first, last + 1).sum();
  }

  private int asciiText() {
    return counts[' '] + count('0', '9') + count('A', 'Z') + count('a', 'z');
  }

  private int ebcdicText() {
    return counts[0x40] + count(0x81, 0xA9) + count(0xC1, 0xE9) + count(0xF0, 0xF9);
  }

  /** In EBCDIC, ASCII's spaces and digits are control codes, and its letters stray accents. */
  public boolean isPlainlyAscii() {
    int size = count(1, 0xFF);
    int printable = count(' ', '~') + counts['\n'] + counts['\r'] + counts['\t'];
    boolean telling = counts[' '] + count('0', '9') + counts['\n'] > 0 && size >= 8 || size >= 32;
    return telling
        && printable >= 0.9 * size
        && asciiText() >= 0.5 * size
        && asciiText() > 4 * ebcdicText();
  }

  /**
   * Cyrillic, Greek and double-byte text use the same bytes as EBCDIC's letters. But they are not
   * padded with X'40', and do not keep to the gaps in its alphabet.
   */
  public boolean isPlainlyEbcdic() {
    int size = count(1, 0xFE);
    int capitals =
        counts[EBCDIC_SPACE]
            + count(0xC1, 0xC9)
            + count(0xD1, 0xD9)
            + count(0xE2, 0xE9)
            + count(0xF0, 0xF9);
    boolean telling = doubledSpaces >= 2 && size >= 8 || capitals >= 0.98 * size && size >= 32;
    return telling && ebcdicText() >= 0.7 * size && counts[' '] + count('0', '9') <= 0.02 * size;
  }

  public boolean leansToAscii() {
    return counts[' '] + count('0', '9') > 0 && asciiText() > 3 * ebcdicText();
  }

  public boolean leansToEbcdic() {
    return ebcdicText() > 3 * asciiText();
  }
}
