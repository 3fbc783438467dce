package io.zferry.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the names that a mistyped one may stand for. */
public final class NearNames {
  private NearNames() {}

  /** The known names that are like the wanted one, nearest first. */
  public static List<String> of(String wanted, Collection<String> known) {
    return known.stream()
        .filter(
            name ->
                distance(wanted, name) <= 1 + wanted.length() / 4
                    || (!wanted.isEmpty() && name.contains(wanted)))
        .sorted(
            Comparator.comparingInt((String name) -> distance(wanted, name))
                .thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  /** The letters to add, drop or change, among the first sixty. */
  private static int distance(String one, String other) {
    int columns = Math.min(other.length(), 60);
    int[] row = IntStream.rangeClosed(0, columns).toArray();
    for (int at = 0; at < Math.min(one.length(), 60); at++) {
      int diagonal = row[0]++;
      for (int column = 1; column <= columns; column++) {
        int changed = diagonal + (one.charAt(at) == other.charAt(column - 1) ? 0 : 1);
        diagonal = row[column];
        row[column] = Math.min(changed, 1 + Math.min(row[column], row[column - 1]));
      }
    }
    return row[columns];
  }
}
