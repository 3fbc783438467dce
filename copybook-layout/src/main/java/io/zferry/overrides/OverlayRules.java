package io.zferry.overrides;

import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Overlays;
import io.zferry.layout.Rule;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.When;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts the {@code --when} rules on their sets of overlays. */
final class OverlayRules {
  private OverlayRules() {}

  static void collect(ItemIndex index, ReadOptions options, Edits edits) {
    Map<LocatedItem, Map<Condition, Rule>> sets = new LinkedHashMap<>();
    for (When when : options.all(ReadOption.WHEN)) {
      OptionValue given =
          new OptionValue(
              ReadOption.WHEN, when.field() + "=" + when.value() + ":" + when.overlay());
      LocatedItem overlay = index.findOverlay(when.overlay(), given);
      Field field = Conditions.tested(index, when.field(), overlay, given);
      Rule rule = new Rule(Conditions.of(field, when.value(), given), overlay.position);
      Field tested = isAny(rule) ? Items.unnamed(0, 0) : Conditions.bytes(field);
      Rule earlier =
          sets.computeIfAbsent(overlay.set(), set -> new LinkedHashMap<>())
              .putIfAbsent(new Condition(tested, rule.condition().match()), rule);
      if (earlier != null && earlier.choice() != rule.choice()) {
        Item rival = overlay.set().item.items().get(earlier.choice());
        throw given.error("another rule gives the same value to " + Items.name(rival).path());
      }
    }
    sets.forEach(
        (place, rules) -> {
          List<Rule> ordered =
              rules.values().stream().sorted(Comparator.comparing(OverlayRules::isAny)).toList();
          edits.add(place.item, set -> ((Overlays) set).with(set.items(), ordered));
        });
  }

  static boolean isAny(Rule rule) {
    return rule.condition().match() instanceof Condition.IsAny;
  }
}
