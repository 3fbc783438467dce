package io.zferry.layout;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * Picks one of several overlays or tables. The first rule that holds wins, so rules for any other
 * value come last.
 *
 * @param conditions at least one. All must hold
 * @param choice the index of what is picked, or {@link #NONE}
 */
public record Rule(List<Condition> conditions, int choice) implements Serializable {
  /** Picks nothing, as if no rule held: the value is a header's or trailer's, and no data's. */
  public static final int NONE = -1;

  public Rule {
    conditions = List.copyOf(conditions);
  }

  public Rule(Condition condition, int choice) {
    this(List.of(condition), choice);
  }

  /** The first condition, whose field messages name. */
  public Condition condition() {
    return conditions.get(0);
  }

  public Rule choosing(int other) {
    return new Rule(conditions, other);
  }

  /** The conditions of some rules. */
  public static Stream<Condition> conditionsOf(List<Rule> rules) {
    return rules.stream().flatMap(rule -> rule.conditions.stream());
  }
}
