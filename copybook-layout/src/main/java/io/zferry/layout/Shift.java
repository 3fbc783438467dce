package io.zferry.layout;

import java.util.IdentityHashMap;
import java.util.List;

/** Moves the items of a layout, as a front end made them, further into their record. */
public final class Shift {
  private final int bytes;
  private final IdentityHashMap<Field, Field> moved = new IdentityHashMap<>();

  private Shift(int bytes) {
    this.bytes = bytes;
  }

  public static Item by(int bytes, Item item) {
    return new Shift(bytes).move(item);
  }

  private Item move(Item item) {
    int offset = item.offset() + bytes;
    if (item instanceof Field field) {
      return moved.computeIfAbsent(
          field,
          own ->
              new Field(
                  own.name(),
                  offset,
                  own.length(),
                  own.storage(),
                  own.type(),
                  own.picture(),
                  null));
    }
    List<Item> items = item.items().stream().map(this::move).toList();
    if (item instanceof Table table) {
      Field counter = table.counter();
      return new Table(
          table.name(),
          offset,
          table.stride(),
          table.min(),
          table.max(),
          counter == null ? null : (Field) move(counter),
          items);
    }
    return item instanceof Overlays set
        ? new Overlays(offset, set.length(), items, set.rules(), set.wholeRecords())
        : new Group(item.firstName(), offset, item.length(), items);
  }
}
