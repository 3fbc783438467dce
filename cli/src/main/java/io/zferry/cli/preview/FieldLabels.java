package io.zferry.cli.preview;

import io.zferry.decode.Router;
import io.zferry.framing.Framer;
import io.zferry.layout.CodePage;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Overlays;
import io.zferry.layout.Rule;
import io.zferry.layout.Table;
import io.zferry.read.ReadPlan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Names the fields of a record by their offsets, as far as those do not depend on its data. */
final class FieldLabels {
  private final DatasetLayout layout;
  private final CodePage page;
  private final Router router;
  private final Map<List<Rule>, Router> choosers = new HashMap<>();

  FieldLabels(ReadPlan plan) {
    layout = plan.layout();
    page = plan.options().encoding();
    router = new Router(layout.routes(), page);
  }

  /**
   * The labels of the current record. Of overlays, it gets the one that a rule picks, or the first.
   */
  NavigableMap<Integer, String> of(Framer record) {
    NavigableMap<Integer, String> labels = new TreeMap<>();
    if (layout.delimited() == null
        && label(layout.tables().get(choice(router, record)).items(), record, labels)) {
      labels.putIfAbsent(layout.length(), "(past the layout)");
    }
    return labels;
  }

  /** Returns false at the first item that makes what follows it slide. */
  private boolean label(List<Item> items, Framer record, Map<Integer, String> labels) {
    for (Item item : items) {
      boolean steady;
      if (item instanceof Field field) {
        if (field.offset() >= 0 && field.length() > 0) {
          labels.put(field.offset(), field.name().cobol() + "  " + field.picture());
        }
        steady = !field.slides();
      } else if (item instanceof Table table) {
        labels.put(table.offset(), table.name().cobol() + "  OCCURS");
        steady = table.walk().noneMatch(Item::slides);
      } else if (item instanceof Overlays set) {
        Router chooser = choosers.computeIfAbsent(set.rules(), rules -> new Router(rules, page));
        Item overlay = set.items().get(choice(chooser, record));
        steady = label(List.of(overlay), record, labels);
        if (steady && overlay.end() < set.end()) {
          labels.put(overlay.end(), "(past the overlay)");
        }
      } else {
        steady = label(item.items(), record, labels);
      }
      if (!steady) {
        return false;
      }
    }
    return true;
  }

  private static int choice(Router router, Framer record) {
    int choice = router.route(record.data(), record.start(), record.length());
    return choice == Router.NO_TABLE ? 0 : choice;
  }
}
