package io.zferry.overrides;

import io.zferry.error.NearNames;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the items that options name: NAME, GROUP.NAME or NAME OF GROUP, or a column's name. */
final class ItemIndex {
  private static final int SHOWN = 5;

  private final List<LocatedItem> places = new ArrayList<>();
  private final Map<String, List<LocatedItem>> byName = new HashMap<>();

  ItemIndex(Layout layout) {
    add(layout.items(), null);
  }

  private void add(List<Item> items, @Nullable LocatedItem parent) {
    for (int position = 0; position < items.size(); position++) {
      LocatedItem place = new LocatedItem(items, position, parent);
      places.add(place);
      for (String spelling : spellings(place)) {
        byName.computeIfAbsent(spelling, name -> new ArrayList<>()).add(place);
      }
      if (!Items.isElementaryTable(place.item)) {
        add(place.item.items(), place);
      }
    }
  }

  private static Set<String> spellings(LocatedItem place) {
    Set<String> spellings = new HashSet<>();
    if (!Items.isFiller(place.item)) {
      spellings.add(fold(place.name().cobol()));
    }
    Optional.ofNullable(place.name().column()).ifPresent(column -> spellings.add(fold(column)));
    return spellings;
  }

  private static String fold(String name) {
    return name.strip().toUpperCase(Locale.ROOT).replace('_', '-');
  }

  List<LocatedItem> places() {
    return places;
  }

  LocatedItem find(String name, OptionValue given) {
    return one(name, matches(name), given);
  }

  /** An overlay by its own name, or a FILLER overlay by the name of an item in it. */
  LocatedItem findOverlay(String name, OptionValue given) {
    LocatedItem named = one(name, prefer(matches(name), LocatedItem::isOverlay), given);
    return named
        .outwards()
        .filter(LocatedItem::isOverlay)
        .findFirst()
        .filter(overlay -> overlay.equals(named) || Items.isFiller(overlay.item))
        .orElseThrow(
            () ->
                given.error(
                    named.name().path()
                        + " is not an overlay: it neither redefines nor is redefined, and is not one of several 01 levels"));
  }

  /** Every item that the name may mean. */
  List<LocatedItem> matches(String name) {
    List<String> parts = parts(name);
    // The path of an unload's column starts with its table, which is no item.
    return byName.getOrDefault(parts.get(0), List.of()).stream()
        .filter(place -> qualifies(place, parts) || fold(place.name().path()).equals(fold(name)))
        .toList();
  }

  /** The named items whose name or path fits a pattern, where * is any text. */
  List<LocatedItem> like(String pattern) {
    List<String> pieces = List.of(fold(pattern).split("\\*", -1));
    return places.stream()
        .filter(place -> !Items.isFiller(place.item))
        .filter(
            place ->
                pattern.contains(".")
                    ? fits(
                        fold("." + place.name().path()),
                        Stream.concat(Stream.of("", "." + pieces.get(0)), pieces.stream().skip(1))
                            .toList())
                    : spellings(place).stream().anyMatch(name -> fits(name, pieces)))
        .toList();
  }

  /**
   * Whether a name starts with the first piece, ends with the last, and has the others in order.
   */
  private static boolean fits(String name, List<String> pieces) {
    int at = name.startsWith(pieces.get(0)) ? pieces.get(0).length() : -1;
    for (String piece : pieces.subList(1, pieces.size() - 1)) {
      int found = at < 0 ? -1 : name.indexOf(piece, at);
      at = found < 0 ? -1 : found + piece.length();
    }
    String last = pieces.get(pieces.size() - 1);
    return at >= 0 && name.length() - last.length() >= at && name.endsWith(last);
  }

  /** The name and then its qualifiers, from the inside out. */
  private static List<String> parts(String name) {
    List<String> parts = new ArrayList<>();
    for (String phrase : fold(name).split("\\s+(OF|IN)\\s+", -1)) {
      int end = parts.size();
      for (String part : phrase.split("\\.", -1)) {
        parts.add(end, part.strip());
      }
    }
    return parts;
  }

  private static boolean qualifies(LocatedItem place, List<String> parts) {
    int matched = 0;
    for (LocatedItem outer = place; outer != null && matched < parts.size(); outer = outer.parent) {
      matched += spellings(outer).contains(parts.get(matched)) ? 1 : 0;
    }
    return matched == parts.size();
  }

  /** Those that pass the test, or all where none does. */
  static List<LocatedItem> prefer(List<LocatedItem> places, Predicate<LocatedItem> test) {
    List<LocatedItem> preferred = places.stream().filter(test).toList();
    return preferred.isEmpty() ? places : preferred;
  }

  /** The one of {@code matches} that the name spells exactly. */
  LocatedItem one(String name, List<LocatedItem> matches, OptionValue given) {
    if (matches.isEmpty()) {
      throw given.error("the layout has no " + name + suggestions(parts(name).get(0)));
    }
    List<String> parts = parts(name);
    List<String> inwards = new ArrayList<>(parts);
    Collections.reverse(inwards);
    String path = "." + String.join(".", inwards);
    List<LocatedItem> best = prefer(matches, place -> !Items.isFiller(place.item));
    best = prefer(best, place -> fold("." + place.name().path()).endsWith(path));
    best = prefer(best, place -> fold("." + place.name().path()).equals(path));
    if (best.stream().map(place -> fold(place.name().path())).distinct().count() == 1) {
      best =
          prefer(
              best,
              place ->
                  fold("." + String.join(".", place.columnPath())).endsWith("." + parts.get(0)));
    }
    if (best.size() > 1) {
      throw given.error(
          name + " is ambiguous. Write one of " + list(best.stream().map(ItemIndex::spelling)));
    }
    return best.get(0);
  }

  static String spelling(LocatedItem place) {
    String path = place.name().path();
    String column = place.name().column();
    return column == null || fold(column).equals(fold(place.name().cobol()))
        ? path
        : path.substring(0, path.lastIndexOf('.') + 1) + column;
  }

  private String suggestions(String wanted) {
    List<String> near = NearNames.of(wanted, byName.keySet());
    Stream<String> names =
        near.stream()
            .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
            .map(ItemIndex::spelling);
    return near.isEmpty() ? "" : ". Did you mean " + list(names) + "?";
  }

  private static String list(Stream<String> names) {
    return names.distinct().limit(SHOWN).collect(Collectors.joining(", "));
  }
}
