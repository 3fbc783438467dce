package io.zferry.encode;

import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Overlays;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.options.Framing;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Compiles a layout into writers. */
final class Writers {
  private final WritePlan plan;

  /** The fields with no column. Export fills in those that count, select or indicate. */
  private final Set<String> columnless;

  /** The overlay that is being compiled, for each set around it. */
  private final IdentityHashMap<Item, Item> entered = new IdentityHashMap<>();

  Writers(WritePlan plan) {
    this.plan = plan;
    columnless =
        plan.layout()
            .walk()
            .filter(item -> item instanceof Field && item.columns().isEmpty())
            .map(item -> key((Field) item))
            .collect(Collectors.toSet());
  }

  static String key(Field field) {
    return field.offset() + " " + field.name().path();
  }

  /** A LOAD statement's table id and indicators are in no field at all. */
  private boolean isDerived(Field field) {
    return columnless.contains(key(field)) || !hasColumnOver(field, plan.layout().items());
  }

  private boolean hasColumnOver(Field field, List<Item> items) {
    for (Item item : items) {
      Item overlay = entered.get(item);
      if (item.offset() < field.end()
          && item.end() > field.offset()
          && (item instanceof Field
              ? !item.columns().isEmpty()
              : hasColumnOver(field, overlay == null ? item.items() : List.of(overlay)))) {
        return true;
      }
    }
    return false;
  }

  /** The offset at which items end, if the overlays among them have no length. */
  static int reach(List<Item> items) {
    return items.stream()
        .mapToInt(
            item ->
                item instanceof Overlays
                    ? item.offset()
                    : item instanceof Group ? reach(item.items()) : item.end())
        .max()
        .orElse(0);
  }

  ItemWriter sequence(List<Item> items) {
    return new SequenceWriter(items, items.stream().map(this::writer).toList(), false);
  }

  private ItemWriter writer(Item item) {
    if (item instanceof Field field) {
      return field.storage() instanceof Storage.Varying varying && !varying.padded()
          ? new UnpaddedWriter(field, varying.width(), field(field))
          : field(field);
    } else if (item instanceof Group group) {
      boolean struct = group.name().column() != null && !group.columns().isEmpty();
      return new SequenceWriter(
          group.items(), group.items().stream().map(this::writer).toList(), struct);
    } else if (item instanceof Table table) {
      Field counter = table.counter();
      return new TableWriter(table, sequence(table.items()), counter != null && isDerived(counter));
    }
    Overlays set = (Overlays) item;
    List<Overlay> overlays = new ArrayList<>();
    int first = 0;
    for (Item overlay : set.items()) {
      int end = first + overlay.columns().size();
      entered.put(set, overlay);
      overlays.add(new Overlay(overlay, writer(overlay), first, end, reach(List.of(overlay))));
      first = end;
    }
    entered.remove(set);
    return set.rules().isEmpty()
        ? new SharedOverlaysWriter(set, overlays, plan.framing() == Framing.NONE)
        : new RuledOverlaysWriter(set.rules(), overlays, this::signal);
  }

  private ConditionSetter signal(Condition condition) {
    return new ConditionSetter(condition, isDerived(condition.field()));
  }

  private ItemWriter field(Field field) {
    Condition nullIf = field.nullIf();
    boolean saysSource = field.storage() instanceof Storage.Added;
    if (saysSource || field.length() == 0) {
      return (columns, places, pass) -> places;
    } else if (field.name().column() == null) {
      return new BlankWriter(field, plan.page());
    }
    FieldWriter value = new FieldWriter(field, plan.options());
    if (nullIf == null) {
      return value;
    }
    Field indicator = nullIf.field();
    boolean own = indicator.offset() >= field.offset() && indicator.end() <= field.end();
    boolean derived = isDerived(indicator);
    return new NullableWriter(
        field,
        value,
        new BlankWriter(field, plan.page()),
        new ConditionSetter(nullIf, own || derived),
        !own && derived && indicator.storage() instanceof Storage.Raw);
  }
}
