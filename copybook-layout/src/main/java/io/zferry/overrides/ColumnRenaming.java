package io.zferry.overrides;

import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.options.LetterCase;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnNames;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Strips prefixes from the column names that a front end chose, and sets their letter case. */
final class ColumnRenaming {
  private ColumnRenaming() {}

  static Layout apply(Layout layout, ReadOptions options) {
    List<String> prefixes =
        options.all(ReadOption.STRIP_PREFIX).stream()
            .map(prefix -> ColumnNames.sanitize(prefix).replaceFirst("_*$", "_"))
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
    Optional<LetterCase> letters = options.get(ReadOption.NAMES);
    if (prefixes.isEmpty() && letters.isEmpty()) {
      return layout;
    }
    UnaryOperator<Item> rename =
        item -> {
          String column = Items.name(item).column();
          if (column == null) {
            return item;
          }
          String stripped = strip(column, prefixes);
          return Items.withColumn(
              item, letters.map(wanted -> wanted.of(stripped)).orElse(stripped));
        };
    return new Layout(
        layout.name(), layout.items().stream().map(item -> Items.mapAll(item, rename)).toList());
  }

  /** A prefix is whole words, so CUST is not taken from CUSTOMER_NAME. */
  private static String strip(String column, List<String> prefixes) {
    return prefixes.stream()
        .filter(
            prefix ->
                column.length() > prefix.length()
                    && column.regionMatches(true, 0, prefix, 0, prefix.length()))
        .findFirst()
        .map(prefix -> ColumnNames.sanitize(column.substring(prefix.length())))
        .orElse(column);
  }
}
