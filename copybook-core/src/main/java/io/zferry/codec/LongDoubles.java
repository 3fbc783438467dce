package io.zferry.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The double-byte codes of a page such as 1399 that stand for a character past U+FFFF, or for a
 * letter with a combining mark.
 */
final class LongDoubles {
  private final Map<Integer, byte[]> texts = new HashMap<>();

  /** The characters with which one of them starts. Any past U+FFFF counts as unmapped. */
  private final BitSet firsts = new BitSet();

  void add(int code, String text) {
    texts.put(code, text.getBytes(UTF_8));
    firsts.set(Character.isSurrogate(text.charAt(0)) ? PageTable.UNMAPPED : text.charAt(0));
  }

  /** A code's text in UTF-8, or no bytes. */
  byte[] text(int code) {
    return texts.getOrDefault(code, new byte[0]);
  }

  /** The code of the UTF-8 text at a position, or -1. */
  int codeAt(char first, byte[] utf8, int at, int end) {
    if (firsts.get(first)) {
      for (Map.Entry<Integer, byte[]> each : texts.entrySet()) {
        byte[] text = each.getValue();
        if (at + text.length <= end
            && Arrays.equals(utf8, at, at + text.length, text, 0, text.length)) {
          return each.getKey();
        }
      }
    }
    return -1;
  }
}
