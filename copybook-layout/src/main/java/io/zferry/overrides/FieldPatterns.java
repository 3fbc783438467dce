package io.zferry.overrides;

import io.zferry.layout.Layout;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.ReadOptions.Setting;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Replaces each field name that has a {@code *} in it with the names of the items that match. */
public final class FieldPatterns {
  /** Ends a pattern that need not match anything. */
  private static final String OPTIONAL = "?";

  /** The options that take patterns. Of the options in one list, a field gets only one value. */
  private static final List<List<ReadOption<?>>> FAMILIES =
      List.of(
          List.of(ReadOption.DATE, ReadOption.TIMESTAMP),
          List.of(ReadOption.FIELD_ENCODING),
          List.of(ReadOption.NULL_IF),
          List.of(ReadOption.VARCHAR),
          List.of(ReadOption.BYTES),
          List.of(ReadOption.OMIT),
          List.of(ReadOption.MASK));

  private FieldPatterns() {}

  /** The same value, but that a pattern in it may match nothing. */
  public static String optional(ReadOption<?> option, String value) {
    String name = nameIn(value);
    return name.contains("*")
            && !name.endsWith(OPTIONAL)
            && FAMILIES.stream().anyMatch(family -> family.contains(option))
        ? name + OPTIONAL + value.substring(name.length())
        : value;
  }

  private static String nameIn(String value) {
    return value.split("=", 2)[0];
  }

  /** An item's own name comes before any pattern, and a later pattern before an earlier one. */
  static ReadOptions expand(Layout layout, ReadOptions options) {
    ReadOptions expanded = options;
    for (List<ReadOption<?>> family : FAMILIES) {
      List<Setting> given =
          options.settings().stream()
              .filter(
                  setting ->
                      family.stream().anyMatch(option -> option.name().equals(setting.name())))
              .toList();
      List<Setting> patterns =
          given.stream().filter(setting -> nameIn(setting.value()).contains("*")).toList();
      if (!patterns.isEmpty()) {
        ItemIndex index = new ItemIndex(layout);
        Map<LocatedItem, Setting> matched = new LinkedHashMap<>();
        patterns.forEach(pattern -> match(index, pattern, matched));
        given.forEach(setting -> index.matches(nameIn(setting.value())).forEach(matched::remove));
        expanded =
            new ReadOptions(
                Stream.concat(
                        matched.values().stream(),
                        expanded.settings().stream().filter(setting -> !patterns.contains(setting)))
                    .toList());
      }
    }
    return expanded;
  }

  /** A group that matches stands for all that it holds. */
  private static void match(ItemIndex index, Setting setting, Map<LocatedItem, Setting> matched) {
    String name = nameIn(setting.value());
    boolean optional = name.strip().endsWith(OPTIONAL);
    Set<LocatedItem> found = new LinkedHashSet<>();
    for (LocatedItem place : index.like(name.strip().replaceFirst("\\?$", ""))) {
      if (place.outwards().noneMatch(found::contains)) {
        found.add(place);
        matched.put(
            place,
            new Setting(
                setting.name(),
                ItemIndex.spelling(place) + setting.value().substring(name.length())));
      }
    }
    if (found.isEmpty() && !optional) {
      throw new OptionValue(ReadOption.named(setting.name()).orElseThrow(), setting.value())
          .error("no field of the layout matches " + name);
    }
  }
}
