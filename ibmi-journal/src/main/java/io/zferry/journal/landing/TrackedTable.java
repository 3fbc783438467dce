package io.zferry.journal.landing;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table whose entries are landed.
 *
 * @param name its SQL name
 * @param file its system name, by which entries call it
 * @param since the last buffer before its history starts, or {@link #UNSTARTED}
 * @param eras its layouts in the order of the journal
 */
public record TrackedTable(
    String name, String file, State state, int since, List<Era> eras, @Nullable Snapshot snapshot)
    implements Serializable {
  public static final int UNSTARTED = -1;

  /** Whether the snapshot and the entries after it give the table's rows. */
  public enum State {
    /** They do not: it needs a snapshot. */
    STALE,
    /** They will, once the entries written while the snapshot was read have been landed. */
    TAKEN,
    CURRENT
  }

  /**
   * The entries after one order, up to the next era.
   *
   * @param layout null until it is known, and for ever where it changed again before that
   */
  public record Era(long after, @Nullable TableLayout layout) implements Serializable {}

  /**
   * All rows, read at some time after the buffer {@code after} was landed.
   *
   * @param file its name in the landing
   */
  public record Snapshot(String file, int after, long rows, TableLayout layout)
      implements Serializable {}

  public static TrackedTable unstarted(String name, String file) {
    return new TrackedTable(name, file, State.STALE, UNSTARTED, List.of(), null);
  }

  /** The same, with its history so far given up. */
  public TrackedTable restarted() {
    return new TrackedTable(name, file, State.STALE, UNSTARTED, eras, snapshot);
  }

  public TrackedTable unsettled() {
    return new TrackedTable(name, file, State.STALE, since, eras, snapshot);
  }

  public TrackedTable reshapedAt(long order) {
    return new TrackedTable(
        name, file, State.STALE, since, plus(eras, new Era(order, null)), snapshot);
  }

  public TrackedTable taken(Snapshot fresh) {
    return new TrackedTable(name, file, State.TAKEN, since, eras, fresh);
  }

  /** No entry has unsettled the snapshot, so its layout has held since the last change. */
  public TrackedTable settled() {
    Snapshot taken = requireNonNull(snapshot);
    Era last = eras.isEmpty() ? null : eras.get(eras.size() - 1);
    List<Era> known = eras;
    if (last != null && last.layout == null) {
      known = plus(eras.subList(0, eras.size() - 1), new Era(last.after, taken.layout));
    } else if (last == null || !taken.layout.equals(last.layout)) {
      known = plus(eras, new Era(LandingCheckpoint.order(taken.after + 1, 0) - 1, taken.layout));
    }
    int start = since == UNSTARTED ? taken.after : since;
    return new TrackedTable(name, file, State.CURRENT, start, known, taken);
  }

  private static List<Era> plus(List<Era> eras, Era next) {
    return Stream.concat(eras.stream(), Stream.of(next)).toList();
  }

  /** The layout under which an entry was written. */
  public @Nullable TableLayout layoutAt(long order) {
    int era = eras.size() - 1;
    while (era > 0 && eras.get(era).after >= order) {
      era--;
    }
    return eras.get(era).layout;
  }

  /** Numbers the different lists of columns that it has had, from 1. */
  public int versionOf(TableLayout layout) {
    return 1
        + eras.stream()
            .flatMap(era -> Stream.ofNullable(era.layout))
            .map(TableLayout::columns)
            .distinct()
            .toList()
            .indexOf(layout.columns());
  }
}
