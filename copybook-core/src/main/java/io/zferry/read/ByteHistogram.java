package io.zferry.read;

import java.util.Arrays;

/** How often each byte stands in some bytes, and what kind of text that makes them. */
final class ByteHistogram {
  private final int[] counts = new int[256];

  void add(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++) {
      counts[bytes[i] & 0xFF]++;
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
  boolean isPlainlyAscii() {
    int size = count(1, 0xFF);
    int printable = count(' ', '~') + counts['\n'] + counts['\r'] + counts['\t'];
    boolean telling = counts[' '] + count('0', '9') + counts['\n'] > 0 && size >= 8 || size >= 32;
    return telling
        && printable >= 0.9 * size
        && asciiText() >= 0.5 * size
        && asciiText() > 4 * ebcdicText();
  }

  boolean leansToAscii() {
    return counts[' '] + count('0', '9') > 0 && asciiText() > 3 * ebcdicText();
  }

  boolean leansToEbcdic() {
    return ebcdicText() > 3 * asciiText();
  }
}
