package io.zferry.layout;

import io.zferry.schema.ColumnSpec;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A part of a record. Offsets count from the record's start, for the first occurrence of every
 * enclosing table and with every table before the item at its maximum. Lengths are maxima too.
 */
public sealed interface Item extends Serializable permits Field, Group, Table, Overlays {
  int offset();

  int length();

  default int end() {
    return offset() + length();
  }

  /** Whether its own content says where it ends, so that what follows it moves. */
  default boolean slides() {
    return (this instanceof Table table && table.counter() != null)
        || (this instanceof Field field
            && field.storage() instanceof Storage.Varying varying
            && !varying.padded());
  }

  /** The items directly inside this one. */
  List<Item> items();

  /** The columns that this item gives to the struct around it. */
  List<ColumnSpec> columns();

  /** This item and all that it holds, in the order written. */
  default Stream<Item> walk() {
    return Stream.concat(Stream.of(this), items().stream().flatMap(Item::walk));
  }

  /** The fields in it that are omitted or masked. */
  default Stream<Field> privateFields() {
    return walk()
        .filter(item -> item instanceof Field field && field.mask() != Mask.NONE)
        .map(Field.class::cast);
  }

  /** Its name. A set of overlays has none, and goes by its first overlay's. */
  default Name firstName() {
    if (this instanceof Field field) {
      return field.name();
    }
    return this instanceof Group group
        ? group.name()
        : this instanceof Table table ? table.name() : items().get(0).firstName();
  }

  static List<ColumnSpec> columnsOf(List<Item> items) {
    return items.stream().flatMap(item -> item.columns().stream()).toList();
  }
}
