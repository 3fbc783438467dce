package io.zferry.convert;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.schema.ColumnSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the source's column for each of a layout's. None may be missing, and none left over. */
final class ColumnMatch {
  private static final int MOST_NAMES = 12;

  private ColumnMatch() {}

  static int[] byPosition(List<ColumnSpec> source, List<ColumnSpec> target, String path) {
    if (source.size() != target.size()) {
      throw ZferryException.setup(
          "there are "
              + source.size()
              + " columns for the copybook's "
              + target.size()
              + " fields: "
              + names(target.stream().map(ColumnSpec::name).toList(), path));
    }
    return IntStream.range(0, source.size()).toArray();
  }

  static int[] byName(List<ColumnSpec> source, List<ColumnSpec> target, String path) {
    Map<String, Integer> unused = new LinkedHashMap<>();
    for (int i = 0; i < source.size(); i++) {
      if (unused.put(Converters.fold(source.get(i).name()), i) != null) {
        throw ZferryException.setup("two columns are named " + path + source.get(i).name());
      }
    }
    int[] matches = new int[target.size()];
    List<String> missing = new ArrayList<>();
    for (int i = 0; i < matches.length; i++) {
      Integer match = unused.remove(Converters.fold(target.get(i).name()));
      if (match == null) {
        missing.add(target.get(i).name());
      } else {
        matches[i] = match;
      }
    }
    if (missing.isEmpty() && unused.isEmpty()) {
      return matches;
    }
    List<String> surplus = unused.values().stream().map(i -> source.get(i).name()).toList();
    throw ZferryException.setup(
        "the columns do not match the copybook.%s%s\nUse %s, %s to leave a field blank, or %s.",
        (missing.isEmpty() ? "" : "\n  No column for: " + names(missing, path)),
        (surplus.isEmpty() ? "" : "\n  No field for: " + names(surplus, path)),
        ReadOption.RENAME.with("FIELD=COLUMN"),
        ReadOption.OMIT.with("FIELD"),
        option("by-position"));
  }

  private static String names(List<String> names, String path) {
    String first =
        names.stream().limit(MOST_NAMES).map(name -> path + name).collect(Collectors.joining(", "));
    return names.size() > MOST_NAMES
        ? first + " and " + (names.size() - MOST_NAMES) + " more"
        : first;
  }
}
