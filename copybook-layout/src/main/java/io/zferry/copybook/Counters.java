package io.zferry.copybook;

import io.zferry.layout.Field;
import io.zferry.layout.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The fields placed so far, among which DEPENDING ON finds its counter. */
final class Counters {
  /** A field, with the entries from its record down to itself. */
  private record Placed(Field field, List<Entry> path) {}

  private final Map<String, List<Placed>> byName = new HashMap<>();

  void add(Field field, List<Entry> path) {
    byName
        .computeIfAbsent(key(field.name().cobol()), name -> new ArrayList<>())
        .add(new Placed(field, List.copyOf(path)));
  }

  /** Of several fields with the name, the one that shares the most groups with the table. */
  Field find(List<String> names, List<Entry> tablePath) {
    Entry table = tablePath.get(tablePath.size() - 1);
    String subject = "its counter " + String.join(" OF ", names);
    Placed best = null;
    int nearest = 0;
    List<Placed> named = byName.getOrDefault(key(names.get(0)), List.of());
    for (int at = named.size() - 1; at >= 0; at--) {
      Placed placed = named.get(at);
      int shared = shared(placed.path, tablePath);
      if (shared < Math.max(1, nearest)) {
        break;
      }
      if (qualifies(placed.path, names)) {
        if (best != null) {
          throw table.error(subject + " matches several fields. Qualify it with OF");
        }
        nearest = shared;
        best = placed;
      }
    }
    if (best == null) {
      throw table.error(subject + " is not a field that comes before it in the same record");
    }

    if (best.path.stream().skip(nearest).anyMatch(entry -> entry.occurs != null)) {
      throw table.error(subject + " is in another table");
    }
    if (!best.field.type().isExactNumber()
        || best.field.type().scale() > 0
        || best.field.storage() instanceof Storage.Edited) {
      throw table.error(subject + " is " + best.field.picture() + ", and must be an integer");
    }
    return best.field;
  }

  private static int shared(List<Entry> one, List<Entry> other) {
    int depth = 0;
    while (depth < Math.min(one.size(), other.size()) && one.get(depth).equals(other.get(depth))) {
      depth++;
    }
    return depth;
  }

  private static boolean qualifies(List<Entry> path, List<String> names) {
    int matched = 0;
    for (int depth = path.size() - 1; depth >= 0 && matched < names.size(); depth--) {
      matched += path.get(depth).name.equalsIgnoreCase(names.get(matched)) ? 1 : 0;
    }
    return matched == names.size();
  }

  private static String key(String name) {
    return name.toUpperCase(Locale.ROOT);
  }
}
