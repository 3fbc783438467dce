package io.zferry.schema;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The column names of one struct, as BigQuery accepts them. Letter case does not tell two apart.
 */
public final class ColumnNames {
  private static final int MAX_LENGTH = 300;
  private static final int SUFFIX_ROOM = 11;
  private static final List<String> RESERVED_PREFIXES =
      List.of(
          "_TABLE_",
          "_FILE_",
          "_PARTITION",
          "_ROW_TIMESTAMP",
          "__ROOT__",
          "_COLIDENTIFIER",
          "_CHANGE_SEQUENCE_NUMBER",
          "_CHANGE_TYPE",
          "_CHANGE_TIMESTAMP");

  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> lastSuffix = new HashMap<>();

  /** Takes the free name nearest to {@code wanted}: sanitized, and then with _2, _3 and so on. */
  public String claim(String wanted) {
    String valid = sanitize(wanted);
    String name = valid;
    while (!taken.add(name.toUpperCase(Locale.ROOT))) {
      // Long names that differ only where the suffix goes share a count, or claims would be
      // quadratic.
      String stem = cut(valid, MAX_LENGTH - SUFFIX_ROOM).toUpperCase(Locale.ROOT);
      String suffix = "_" + (lastSuffix.merge(stem, 1, Integer::sum) + 1);
      name = cut(valid, MAX_LENGTH - suffix.length()) + suffix;
    }
    return name;
  }

  /** The name itself where BigQuery accepts it, else the nearest that it does. */
  public static String sanitize(String wanted) {
    StringBuilder letters = new StringBuilder();
    wanted.codePoints().forEach(c -> letters.append(isAllowed(c) ? (char) c : '_'));
    if (letters.isEmpty() || Character.isDigit(letters.charAt(0))) {
      letters.insert(0, '_');
    }
    String upper = letters.toString().toUpperCase(Locale.ROOT);
    if (RESERVED_PREFIXES.stream().anyMatch(upper::startsWith)) {
      letters.insert(0, 'X');
    }
    return cut(letters.toString(), MAX_LENGTH);
  }

  private static boolean isAllowed(int c) {
    return Character.isBmpCodePoint(c) && Character.isLetterOrDigit(c);
  }

  private static String cut(String name, int length) {
    return name.substring(0, Math.min(name.length(), length));
  }
}
