package io.zferry.inspect;

import io.zferry.decode.Excerpt;
import io.zferry.fit.Cell;
import io.zferry.fit.FieldValues;
import io.zferry.fit.ItemNames;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Overlays;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOption;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the fields that say whether their neighbour is NULL, as Db2's unloads have them. */
final class NullIndicators {
  private static final Pattern INDICATOR = ItemNames.words("NI|NULL|NUL|NULLIND|IND|INDICATOR|I");
  private static final Pattern NULL = ItemNames.words("NI|NULL|NUL|NULLIND");

  /** What a one-byte indicator holds for NULL: X'FF', or a question mark in EBCDIC or ASCII. */
  private static final Set<Integer> NULL_BYTES = Set.of(0xFF, 0x6F, 0x3F);

  private final FieldValues values;
  private final ItemNames names;
  private final List<Suggestion> suggestions = new ArrayList<>();
  private final IdentityHashMap<Item, Set<Cell>> nulls = new IdentityHashMap<>();

  NullIndicators(FieldValues values) {
    this.values = values;
    names = new ItemNames(values.layout());
    Stream.concat(
            Stream.of(values.layout().items()),
            values.layout().walk().filter(item -> !(item instanceof Overlays)).map(Item::items))
        .forEach(this::search);
  }

  List<Suggestion> suggestions() {
    return suggestions;
  }

  /** An item's values, without those that an indicator surely makes NULL. */
  List<Cell> present(Item item) {
    Set<Cell> own = nulls.getOrDefault(item, Set.of());
    return values.of(item).stream().filter(cell -> !own.contains(cell)).toList();
  }

  private void search(List<Item> siblings) {
    for (int index = 0; index < siblings.size(); index++) {
      if (siblings.get(index) instanceof Field indicator && indicator.name().column() != null) {
        int own = index;
        nullsOf(indicator)
            .flatMap(isNull -> best(indicator, isNull, siblings, own))
            .ifPresent(this::take);
      }
    }
  }

  /** Which of a field's values say NULL, if it has only those that an indicator has. */
  private Optional<BitSet> nullsOf(Field field) {
    boolean halfword =
        field.storage() instanceof Storage.Binary binary && binary.signed() && field.length() == 2;
    List<Cell> cells = values.of(field);
    if (cells.isEmpty()
        || !halfword && !(field.storage() instanceof Storage.Text && field.length() == 1)) {
      return Optional.empty();
    }
    BitSet isNull = new BitSet();
    for (int index = 0; index < cells.size(); index++) {
      Cell cell = cells.get(index);
      int value = halfword ? ByteBuffer.wrap(cell.bytes()).getShort(cell.at()) : firstByte(cell);
      if (halfword ? value == -1 || value == -2 : NULL_BYTES.contains(value)) {
        isNull.set(index);
      } else if (!values.isBlank(field, cell)) {
        return Optional.empty();
      }
    }
    return Optional.of(isNull);
  }

  private static int firstByte(Cell cell) {
    return cell.bytes()[cell.at()] & 0xFF;
  }

  /**
   * An indicator with one field that it may belong to.
   *
   * @param agreement the share of the NULL values that are empty, less that of the other values
   */
  private record Pair(Field indicator, Item item, BitSet isNull, boolean named, double agreement) {}

  private Optional<Pair> best(Field indicator, BitSet isNull, List<Item> siblings, int position) {
    List<Pair> pairs = new ArrayList<>();
    for (int index = 0; index < siblings.size(); index++) {
      Item item = siblings.get(index);
      boolean named = isNamedAfter(indicator, item);
      if (index != position
          && (named || Math.abs(index - position) == 1)
          && (item instanceof Field || item instanceof Group)
          && !item.columns().isEmpty()
          && values.of(item).size() == values.of(indicator).size()) {
        pairs.add(new Pair(indicator, item, isNull, named, agreement(item, isNull)));
      }
    }
    return pairs.stream()
        .filter(
            pair ->
                pair.named && (!isNull.isEmpty() || indicator.length() == 2)
                    || pair.agreement >= 0.5 && isNull.cardinality() >= 2)
        .max(Comparator.comparingDouble(pair -> pair.agreement + (pair.named ? 0.5 : 0)));
  }

  /** Whether the indicator's name is the item's, with a word such as IND before or after it. */
  private static boolean isNamedAfter(Field indicator, Item item) {
    List<String> words = ItemNames.split(indicator.name().cobol());
    List<String> rest = words.stream().filter(word -> !INDICATOR.matcher(word).matches()).toList();
    return rest.size() < words.size() && rest.equals(ItemNames.split(item.firstName().cobol()));
  }

  private double agreement(Item item, BitSet isNull) {
    List<Cell> cells = values.of(item);
    int[] empty = new int[2];
    for (int index = 0; !isNull.isEmpty() && index < cells.size(); index++) {
      Cell cell = cells.get(index);
      boolean isEmpty =
          values.isBlank(item, cell) || values.text(item, cell).matches("[0.]*|0001.01.01.*");
      empty[isNull.get(index) ? 1 : 0] += isEmpty ? 1 : 0;
    }
    int count = isNull.cardinality();
    return (double) empty[1] / Math.max(1, count)
        - (double) empty[0] / Math.max(1, cells.size() - count);
  }

  private void take(Pair pair) {
    List<Cell> cells = values.of(pair.indicator);
    int count = pair.isNull.cardinality();
    boolean sure =
        pair.named && (pair.agreement >= 0.5 || ItemNames.says(pair.indicator, NULL))
            || pair.agreement >= 0.9 && count >= 5 && cells.size() - count >= 5;
    String value =
        pair.indicator.length() == 2
            ? ""
            : ":"
                + Excerpt.hex(
                    cells.get(pair.isNull.nextSetBit(0)).bytes(),
                    cells.get(pair.isNull.nextSetBit(0)).at(),
                    1);
    suggestions.add(
        Suggestion.of(
            ReadOption.NULL_IF,
            names.of(pair.item) + "=" + names.of(pair.indicator) + value,
            sure,
            "The indicator says NULL in %,d of %s%s%s",
            count,
            Suggestion.count(cells.size(), "value"),
            pair.agreement >= 0.5 ? ", and the field is empty there" : "",
            pair.named ? ". Their names agree" : ""));
    if (sure) {
      nulls.put(
          pair.item,
          pair.isNull.stream().mapToObj(values.of(pair.item)::get).collect(Collectors.toSet()));
    }
  }
}
