package io.zferry.overrides;

import static java.util.Objects.requireNonNull;

import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Name;
import io.zferry.layout.Overlays;
import io.zferry.layout.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An item at its place in a layout. Two are equal only if they are the same place. */
final class LocatedItem {
  final Item item;
  final @Nullable LocatedItem parent;

  /** The item's position among its parent's. */
  final int position;

  private final List<Item> siblings;

  LocatedItem(List<Item> siblings, int position, @Nullable LocatedItem parent) {
    this.item = siblings.get(position);
    this.siblings = siblings;
    this.position = position;
    this.parent = parent;
  }

  Name name() {
    return Items.name(item);
  }

  /** This place, and then those around it from the inside out. */
  Stream<LocatedItem> outwards() {
    return Stream.iterate(this, Objects::nonNull, place -> place.parent);
  }

  boolean isIn(LocatedItem outer) {
    return outwards().anyMatch(outer::equals);
  }

  boolean isOverlay() {
    return parent != null && parent.item instanceof Overlays;
  }

  /** The set of which this is an overlay. */
  LocatedItem set() {
    return requireNonNull(parent);
  }

  /** Whether this lies in one overlay of a set and {@code other} in another. */
  boolean excludes(LocatedItem other) {
    return outwards()
        .anyMatch(place -> place.isOverlay() && other.isIn(place.set()) && !other.isIn(place));
  }

  Stream<LocatedItem> tables() {
    return outwards().filter(place -> place.item instanceof Table);
  }

  /**
   * The variable tables and VARCHARs that make this item slide. What follows a set of overlays
   * stays put.
   */
  List<Item> slidesBehind() {
    return outwards()
        .filter(place -> !place.isOverlay())
        .flatMap(place -> place.siblings.subList(0, place.position).stream())
        .flatMap(LocatedItem::sliding)
        .toList();
  }

  private static Stream<Item> sliding(Item item) {
    if (item.slides()) {
      return Stream.of(item);
    }
    return item instanceof Overlays
        ? Stream.empty()
        : item.items().stream().flatMap(LocatedItem::sliding);
  }

  static Stream<Table> variableTables(Item item) {
    if (item instanceof Table table && table.counter() != null) {
      return Stream.of(table);
    }
    return item instanceof Overlays
        ? Stream.empty()
        : item.items().stream().flatMap(LocatedItem::variableTables);
  }

  /** The field itself, where every record has it at the same offset. */
  Field fixedField(OptionValue given) {
    if (tables().findAny().isPresent() || !slidesBehind().isEmpty()) {
      throw given.error(name().path() + " is in a table, or follows an item whose length varies");
    }
    if (item instanceof Field field) {
      return field;
    }
    throw given.error(name().path() + " is a group. Name a field in it");
  }

  /** The names of the columns from the table's top down to this item. */
  List<String> columnPath() {
    List<String> columns = new ArrayList<>();
    outwards()
        .map(place -> place.name().column())
        .filter(Objects::nonNull)
        .forEach(column -> columns.add(0, column));
    return List.copyOf(columns);
  }
}
