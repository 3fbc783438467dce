package io.zferry.frontend;

import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Name;
import io.zferry.layout.Overlays;
import io.zferry.schema.ColumnNames;
import java.util.List;

/** Puts several kinds of record into one layout, as several 01 levels of a copybook are. */
public final class RecordOverlays {
  private RecordOverlays() {}

  public static Layout of(List<Layout> layouts) {
    if (layouts.size() == 1) {
      return layouts.get(0);
    }
    ColumnNames names = new ColumnNames();
    List<Item> records =
        layouts.stream()
            .flatMap(layout -> records(layout).stream())
            .<Item>map(record -> named(record, record.firstName().cobol(), names))
            .toList();
    int length = records.stream().mapToInt(Item::end).max().orElseThrow();
    return new Layout(
        layouts.get(0).name(), List.of(new Overlays(0, length, records, List.of(), true)));
  }

  /** A layout's records, each as one item. */
  public static List<Item> records(Layout layout) {
    Item first = layout.items().get(0);
    if (layout.items().size() == 1 && first instanceof Overlays set && set.wholeRecords()) {
      return set.items();
    } else if (layout.items().size() == 1
        && first instanceof Group group
        && !group.name().cobol().equals("FILLER")) {
      return List.of(first);
    }
    return List.of(
        new Group(
            new Name(layout.name(), layout.name(), null), 0, layout.length(), layout.items()));
  }

  /** A record as a group of this name, which has a column. */
  public static Group named(Item record, String name, ColumnNames names) {
    List<Item> members = record instanceof Group ? record.items() : List.of(record);
    return new Group(
        new Name(name, name, names.claim(name), record.firstName().comment(), List.of()),
        record.offset(),
        record.length(),
        members);
  }
}
