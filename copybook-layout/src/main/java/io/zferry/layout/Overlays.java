package io.zferry.layout;

import io.zferry.schema.ColumnSpec;
import java.util.List;

/**
 * Items that share storage: a REDEFINES set, or several 01 levels. What follows the set lies past
 * its whole length, whichever overlay a record uses.
 *
 * @param items the overlays, each a field, group or table
 * @param rules which overlay a record uses. With none, every overlay is decoded
 * @param wholeRecords whether the overlays are 01 levels
 */
public record Overlays(
    int offset, int length, List<Item> items, List<Rule> rules, boolean wholeRecords)
    implements Item {
  public Overlays {
    items = List.copyOf(items);
    rules = List.copyOf(rules);
  }

  @Override
  public List<ColumnSpec> columns() {
    return Item.columnsOf(items);
  }

  /** The same room, with other overlays and rules. */
  public Overlays with(List<Item> newItems, List<Rule> newRules) {
    return new Overlays(offset, length, newItems, newRules, wholeRecords);
  }
}
