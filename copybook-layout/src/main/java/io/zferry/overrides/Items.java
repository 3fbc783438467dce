package io.zferry.overrides;

import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Name;
import io.zferry.layout.Overlays;
import io.zferry.layout.Rule;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnType;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changed copies of items. */
final class Items {
  /** What an overlay set is called, as it has no name. */
  private static final Name NAMELESS = new Name("FILLER", "", null);

  private Items() {}

  static Name name(Item item) {
    if (item instanceof Field field) {
      return field.name();
    }
    if (item instanceof Group group) {
      return group.name();
    }
    return item instanceof Table table ? table.name() : NAMELESS;
  }

  static boolean isFiller(Item item) {
    return name(item).cobol().equals(NAMELESS.cobol());
  }

  /** Whether the item is a table whose one field is itself. */
  static boolean isElementaryTable(Item item) {
    return item instanceof Table table
        && table.items().get(0) instanceof Field field
        && field.name().path().equals(table.name().path());
  }

  /** An elementary table's field, or any other item itself. */
  static Item element(Item item) {
    return isElementaryTable(item) ? item.items().get(0) : item;
  }

  static Stream<Field> fields(Item item) {
    return item.walk().filter(Field.class::isInstance).map(Field.class::cast);
  }

  static Item withItems(Item item, List<Item> items) {
    return item instanceof Overlays set
        ? set.with(items, set.rules())
        : copy(item, name(item), items);
  }

  static Item withColumn(Item item, @Nullable String column) {
    return copy(item, name(item).withColumn(column), item.items());
  }

  private static Item copy(Item item, Name name, List<Item> items) {
    if (item instanceof Field field) {
      return moved(field, name, field.offset(), field.nullIf());
    }
    if (item instanceof Table table) {
      return new Table(
          name, table.offset(), table.stride(), table.min(), table.max(), table.counter(), items);
    }
    return item instanceof Group ? new Group(name, item.offset(), item.length(), items) : item;
  }

  static Field moved(Field field, Name name, int offset, @Nullable Condition nullIf) {
    return new Field(
        name,
        offset,
        field.length(),
        field.storage(),
        field.type(),
        field.picture(),
        nullIf,
        field.mask());
  }

  static Field withStorage(Field field, Storage storage, ColumnType type) {
    return new Field(
        field.name(),
        field.offset(),
        field.length(),
        storage,
        type,
        field.picture(),
        field.nullIf(),
        field.mask());
  }

  /** Changes an item and everything in it, the innermost first. */
  static Item mapAll(Item item, UnaryOperator<Item> change) {
    return change.apply(
        withItems(item, item.items().stream().map(inner -> mapAll(inner, change)).toList()));
  }

  /** The whole of a field or group, or one occurrence of a table, as one field. */
  static Field whole(Item item, Storage storage, ColumnType type) {
    if (item instanceof Field field) {
      return withStorage(field, storage, type);
    }
    Name name = name(item);
    String column = Objects.requireNonNullElse(name.column(), ColumnNames.sanitize(name.cobol()));
    int length = item instanceof Table table ? table.stride() : item.length();
    return new Field(
        name.withColumn(column), item.offset(), length, storage, type, "X(" + length + ")", null);
  }

  /** A field of no column that a condition can test. */
  static Field unnamed(int offset, int length) {
    return new Field(NAMELESS, offset, length, new Storage.Raw(), ColumnType.BYTES, "", null);
  }

  /** The set with only some of its overlays and their rules. A lone overlay is read strictly. */
  static Overlays keeping(Overlays set, IntPredicate keep) {
    List<Integer> kept = IntStream.range(0, set.items().size()).filter(keep).boxed().toList();
    List<Rule> rules =
        set.rules().stream()
            .filter(rule -> keep.test(rule.choice()))
            .map(rule -> rule.choosing(Collections.binarySearch(kept, rule.choice())))
            .toList();
    List<Item> items = kept.stream().map(set.items()::get).toList();
    return items.size() == 1 && rules.isEmpty()
        ? always(set, items.get(0))
        : set.with(items, rules);
  }

  /** The set's room, in which every record has this overlay. */
  static Overlays always(Overlays set, Item overlay) {
    Rule any = new Rule(new Condition(unnamed(0, 0), new Condition.IsAny()), 0);
    return set.with(List.of(overlay), List.of(any));
  }

  /** A group whose members' columns go to its parent. Any other item stays as it is. */
  static Item unwrapped(Item item) {
    return item instanceof Group ? withColumn(item, null) : item;
  }
}
