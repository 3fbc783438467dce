package io.zferry.journal.apply;

import io.zferry.journal.entry.Effect;
import io.zferry.journal.entry.JournalEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Holds entries back until their commit cycle has ended, either way, since a rollback journals its
 * own undoing. It keeps nothing of a cycle that has ended.
 *
 * <p>A key is deleted only if it was the row's when a cycle first updated or deleted it, because
 * one statement may hand a key from row to row.
 */
final class CommitCycles {
  /** A commit cycle, or what is done in one step outside commitment control. */
  private static final class Unit {
    private final List<Step> steps = new ArrayList<>(2);
  }

  /**
   * An entry that changes a row.
   *
   * @param row its table and its record number in one
   * @param vacates whether its key must go, unless some row holds it in the end
   */
  record Step(int buffer, int index, long row, Effect effect, boolean vacates) {}

  /** Hears of each step once its cycle has ended in some buffer. */
  interface Ending {
    void ended(Step step, int buffer, boolean committed);
  }

  private final Ending ending;
  private final Map<Long, Unit> cycles = new HashMap<>();

  /** Updates outside commitment control, of which only the image before has been seen. */
  private final Map<Long, Unit> halves = new HashMap<>();

  /** The rows whose key a unit has vacated, and which no other has touched since. */
  private final Map<Long, Unit> vacated = new HashMap<>();

  CommitCycles(Ending ending) {
    this.ending = ending;
  }

  /** {@code merges} is false where the rows are made anew, so that no key needs deleting. */
  void change(JournalEntry entry, int buffer, int index, long row, boolean merges) {
    Effect effect = entry.effect();
    boolean alone = entry.cycle() == 0;
    Unit unit;
    if (!alone) {
      unit = cycles.computeIfAbsent(entry.cycle(), unused -> new Unit());
    } else if (effect == Effect.BEFORE) {
      unit = halves.computeIfAbsent(row, unused -> new Unit());
    } else {
      unit = Objects.requireNonNullElseGet(halves.remove(row), Unit::new);
    }
    boolean vacates = false;
    if (merges && (effect == Effect.BEFORE || effect == Effect.DELETE) && !entry.undoes()) {
      vacates = !unit.equals(vacated.put(row, unit));
    } else if (merges && !unit.equals(vacated.get(row))) {
      vacated.remove(row);
    }
    unit.steps.add(new Step(buffer, index, row, effect, vacates));
    if (alone && effect != Effect.BEFORE) {
      end(unit, buffer, true);
    }
  }

  void end(JournalEntry entry, int buffer) {
    Unit cycle = cycles.remove(entry.cycle());
    if (cycle != null) {
      end(cycle, buffer, entry.effect() == Effect.COMMIT);
    }
  }

  private void end(Unit unit, int buffer, boolean committed) {
    for (Step step : unit.steps) {
      if (step.vacates) {
        vacated.remove(step.row, unit);
      }
      ending.ended(step, buffer, committed);
    }
  }

  Stream<Step> stillOpen() {
    return Stream.concat(cycles.values().stream(), halves.values().stream())
        .flatMap(unit -> unit.steps.stream());
  }
}
