package io.zferry.encode;

import io.zferry.batch.Column;
import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Rule;
import io.zferry.options.ReadOption;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * A REDEFINES set with --when rules. A row may have values only in the overlay that they choose.
 */
final class RuledOverlaysWriter implements ItemWriter {
  private final List<Rule> rules;
  private final List<List<ConditionSetter>> signals;
  private final List<Overlay> overlays;

  /** For each overlay, its first rule, or -1. */
  private final int[] firstRules;

  private final boolean oneSelector;

  RuledOverlaysWriter(
      List<Rule> rules, List<Overlay> overlays, Function<Condition, ConditionSetter> signal) {
    this.rules = rules;
    this.overlays = overlays;
    signals = rules.stream().map(rule -> rule.conditions().stream().map(signal).toList()).toList();
    oneSelector =
        signals.stream().flatMap(List::stream).map(each -> each.field).distinct().count() == 1;
    firstRules = new int[overlays.size()];
    Arrays.setAll(firstRules, rules.stream().map(Rule::choice).toList()::indexOf);
  }

  @Override
  public RowOffsets write(List<Column> columns, RowOffsets places, WritePass pass) {
    int[] written = new int[places.bases.length];
    Arrays.fill(written, Rule.NONE);
    for (int index = 0; index < overlays.size(); index++) {
      Overlay overlay = overlays.get(index);
      int[] rows = places.rows(overlay.present(columns, places, false));
      for (int row : rows) {
        claim(written, index, places, row);
      }
      overlay.write(columns, places, rows, pass);
    }
    places.buffer.completeLater(() -> complete(columns, places, written, pass));
    places.buffer.checkLater(() -> check(places, written));
    return places;
  }

  private void claim(int[] written, int choice, RowOffsets places, int row) {
    int earlier = written[row];
    if (earlier != Rule.NONE) {
      places.refuse(
          row,
          overlays.get(choice).name(),
          "",
          () ->
              Reason.of(
                  "it has values, and so has %s, which shares its bytes.",
                  Message.plain(overlays.get(earlier).name().cobol())));
    }
    written[row] = choice;
  }

  /**
   * Sets a selector that has no column, and writes the chosen overlay of rows that have no values.
   */
  private void complete(List<Column> columns, RowOffsets places, int[] written, WritePass pass) {
    places
        .where(row -> written[row] != Rule.NONE || overlays.size() == 1)
        .forEach(row -> select(places, row, Math.max(0, written[row])));
    RowOffsets empty = places.where(row -> written[row] == Rule.NONE);
    empty.forEach(row -> written[row] = choose(empty, row));
    for (int index = empty.isEmpty() ? overlays.size() : 0; index < overlays.size(); index++) {
      int choice = index;
      overlays.get(index).write(columns, empty.where(row -> written[row] == choice), pass);
    }
  }

  private void select(RowOffsets places, int row, int choice) {
    if (firstRules[choice] >= 0) {
      for (ConditionSetter signal : signals.get(firstRules[choice])) {
        signal.raise(places, row);
      }
    }
  }

  private int choose(RowOffsets places, int row) {
    for (int i = 0; i < rules.size(); i++) {
      if (allHold(signals.get(i), places, row)) {
        return rules.get(i).choice();
      }
    }
    return Rule.NONE;
  }

  private static boolean allHold(List<ConditionSetter> rule, RowOffsets places, int row) {
    for (ConditionSetter signal : rule) {
      if (!signal.holds(places, row)) {
        return false;
      }
    }
    return true;
  }

  /** Where all rules test one field, a row whose bytes there are those of a good row is good. */
  private void check(RowOffsets places, int[] written) {
    Field selector = signals.get(0).get(0).field;
    byte[] data = places.buffer.data;
    int[] good = new int[overlays.size()];
    Arrays.fill(good, -1);
    places.forEach(
        row -> {
          int at = places.position(selector, row);
          int known = oneSelector && written[row] != Rule.NONE ? good[written[row]] : -1;
          if ((known < 0
                  || !Arrays.equals(
                      data, at, at + selector.length(), data, known, known + selector.length()))
              && check(places, row, written[row])) {
            good[written[row]] = at;
          }
        });
  }

  private boolean check(RowOffsets places, int row, int written) {
    int chosen = choose(places, row);
    ConditionSetter selector = signals.get(0).get(0);
    if (chosen == Rule.NONE) {
      places.refuse(
          row,
          selector.field.name(),
          selector.field.picture(),
          () ->
              Reason.of(
                  "%s, which no %s rule names.", selector.spell(places, row), ReadOption.WHEN));
    } else if (chosen != written) {
      places.refuse(
          row,
          selector.field.name(),
          selector.field.picture(),
          () ->
              Reason.of(
                  "%s, which selects %s, but the row has values in another overlay.",
                  selector.spell(places, row), Message.plain(overlays.get(chosen).name().cobol())));
    }
    return chosen != Rule.NONE && chosen == written;
  }
}
