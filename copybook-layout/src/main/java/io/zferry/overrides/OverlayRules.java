package io.zferry.overrides;

import io.zferry.layout.Condition;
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
import java.util.Set;
import java.util.stream.Collectors;

/** Puts the {@code --when} rules on their sets of overlays. */
final class OverlayRules {
  private OverlayRules() {}

  static void collect(ItemIndex index, ReadOptions options, Edits edits) {
    Map<LocatedItem, Map<Set<Condition>, Rule>> sets = new LinkedHashMap<>();
    for (When when : options.all(ReadOption.WHEN)) {
      OptionValue given = new OptionValue(ReadOption.WHEN, when.toString());
      LocatedItem overlay = index.findOverlay(when.overlay(), given);
      Rule rule = new Rule(conditions(index, when, overlay, given), overlay.position);
      Set<Condition> tested =
          rule.conditions().stream()
              .map(
                  each ->
                      new Condition(
                          isAny(rule) ? Items.unnamed(0, 0) : Conditions.bytes(each.field()),
                          each.match()))
              .collect(Collectors.toSet());
      Rule earlier =
          sets.computeIfAbsent(overlay.set(), set -> new LinkedHashMap<>())
              .putIfAbsent(tested, rule);
      if (earlier != null && earlier.choice() != rule.choice()) {
        Item rival = overlay.set().item.items().get(earlier.choice());
        throw given.error("another rule gives the same value to " + Items.name(rival).path());
      }
    }
    sets.forEach(
        (place, rules) -> {
          List<Rule> ordered =
              rules.values().stream()
                  .sorted(
                      Comparator.comparing(OverlayRules::isAny)
                          .thenComparingInt(rule -> -rule.conditions().size()))
                  .toList();
          edits.add(place.item, set -> ((Overlays) set).with(set.items(), ordered));
        });
  }

  /** Beside another test, one for any value adds nothing. */
  private static List<Condition> conditions(
      ItemIndex index, When when, LocatedItem overlay, OptionValue given) {
    List<Condition> all =
        when.tests().stream()
            .map(
                test ->
                    Conditions.of(
                        Conditions.tested(index, test.field(), overlay, given),
                        test.value(),
                        given))
            .toList();
    if (all.stream().map(Condition::field).distinct().count() < all.size()) {
      throw given.error("a field cannot have two values at once. Write a rule for each");
    }
    List<Condition> telling =
        all.stream().filter(each -> !(each.match() instanceof Condition.IsAny)).toList();
    return telling.isEmpty() ? all.subList(0, 1) : telling;
  }

  static boolean isAny(Rule rule) {
    return rule.condition().match() instanceof Condition.IsAny;
  }
}
