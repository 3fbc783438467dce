package io.zferry.overrides;

import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;

/** Changes to the items of one layout, made in one pass and in the order given. */
final class Edits {
  private final IdentityHashMap<Item, List<UnaryOperator<Item>>> changes = new IdentityHashMap<>();

  /** {@code change} is given the item with the changes to its members already made. */
  void add(Item item, UnaryOperator<Item> change) {
    changes.computeIfAbsent(item, key -> new ArrayList<>()).add(change);
  }

  Layout apply(Layout layout) {
    return changes.isEmpty() ? layout : new Layout(layout.name(), apply(layout.items()));
  }

  private List<Item> apply(List<Item> items) {
    List<Item> edited = new ArrayList<>();
    for (Item item : items) {
      Item changed = item instanceof Field ? item : Items.withItems(item, apply(item.items()));
      for (UnaryOperator<Item> change : changes.getOrDefault(item, List.of())) {
        changed = change.apply(changed);
      }
      edited.add(changed);
    }
    return edited;
  }
}
