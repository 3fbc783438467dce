package io.zferry.copybook;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A USAGE of Enterprise COBOL. Addresses have their size under LP(32). */
enum CobolUsage {
  DISPLAY(0, "DISPLAY"),
  NATIONAL(0, "NATIONAL"),
  DBCS(0, "DISPLAY-1"),
  UTF8(0, "UTF-8"),
  PACKED(0, "COMP-3", "COMPUTATIONAL-3", "PACKED-DECIMAL"),
  BINARY(0, "COMP", "COMPUTATIONAL", "COMP-4", "COMPUTATIONAL-4", "BINARY"),
  NATIVE_BINARY(0, "COMP-5", "COMPUTATIONAL-5"),
  SHORT_FLOAT(4, "COMP-1", "COMPUTATIONAL-1"),
  LONG_FLOAT(8, "COMP-2", "COMPUTATIONAL-2"),
  INDEX(4, "INDEX"),
  POINTER(4, "POINTER", "POINTER-32", "FUNCTION-POINTER"),
  PROCEDURE_POINTER(8, "PROCEDURE-POINTER"),
  OBJECT_REFERENCE(4, "OBJECT");

  private static final Map<String, CobolUsage> BY_WORD = new HashMap<>();

  static {
    for (CobolUsage usage : values()) {
      usage.words.forEach(word -> BY_WORD.put(word, usage));
    }
  }

  /** The size of an item that takes no picture, else 0. */
  final int length;

  private final List<String> words;

  CobolUsage(int length, String... words) {
    this.length = length;
    this.words = List.of(words);
  }

  static @Nullable CobolUsage named(String word) {
    return BY_WORD.get(word);
  }

  String word() {
    return words.get(0);
  }
}
