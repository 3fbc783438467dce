package io.zferry.decode;

import io.zferry.error.Message;
import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Rule;
import io.zferry.options.ReadOption;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies rules to a record. */
final class RuleMatcher {
  static final int NONE = Rule.NONE;

  private static final int KNOWN_BITS = 9;

  private final ConditionTest[][] probes;
  private final int[] choices;

  /** The test of the one brief field that every rule reads, if there is such a field. */
  private final @Nullable ConditionTest selector;

  /** The choices made for that field's bytes, so that the rules are not tried for each record. */
  private final long[] knownBytes = new long[1 << KNOWN_BITS];

  private final int[] knownChoices = new int[1 << KNOWN_BITS];

  RuleMatcher(List<Rule> rules, Function<Condition, ConditionTest> probe) {
    probes =
        rules.stream()
            .map(rule -> rule.conditions().stream().map(probe).toArray(ConditionTest[]::new))
            .toArray(ConditionTest[][]::new);
    choices = rules.stream().mapToInt(Rule::choice).toArray();
    Field first = rules.get(0).condition().field();
    boolean shared =
        Rule.conditionsOf(rules)
            .allMatch(
                each ->
                    each.match() instanceof Condition.IsAny
                        || each.field().offset() == first.offset()
                            && each.field().length() == first.length());
    selector = shared && first.length() < Long.BYTES ? probes[0][0] : null;
  }

  /** The choice of the first rule that holds, or {@link #NONE}. */
  int choose(RecordCursor walk) {
    if (selector == null) {
      return tryRules(walk);
    }
    long bytes = selector.bytes(walk);
    int slot = (int) (bytes * 0x9E3779B97F4A7C15L >>> Long.SIZE - KNOWN_BITS);
    if (knownBytes[slot] != bytes) {
      knownBytes[slot] = bytes;
      knownChoices[slot] = tryRules(walk);
    }
    return knownChoices[slot];
  }

  private int tryRules(RecordCursor walk) {
    for (int i = 0; i < probes.length; i++) {
      if (allHold(probes[i], walk)) {
        return choices[i];
      }
    }
    return NONE;
  }

  private static boolean allHold(ConditionTest[] tests, RecordCursor walk) {
    for (ConditionTest test : tests) {
      if (!test.holds(walk)) {
        return false;
      }
    }
    return true;
  }

  /** The fault of a record for which there was no choice. */
  DecodeError unmatched(RecordCursor walk) {
    for (ConditionTest[] rule : probes) {
      if (allHold(rule, walk)) {
        return rule[0].fault(
            walk, Message.of("a header or trailer is among the data records, with the value "));
      }
    }
    for (ConditionTest[] rule : probes) {
      for (int i = 1; i < rule.length && rule[i - 1].holds(walk); i++) {
        if (!rule[i].holds(walk)) {
          return rule[i].fault(
              walk,
              Message.of(
                  "no %s rule that fits the other fields names the value ", ReadOption.WHEN));
        }
      }
    }
    return probes[0][0].fault(walk, Message.of("no %s rule names the value ", ReadOption.WHEN));
  }
}
