package io.zferry.run.table;

import java.io.Serializable;
import java.util.Optional;

/**
 * How far a table has been merged. It changes in the transaction that changes the rows.
 *
 * @param sequence counts the table's merges, from 1
 * @param runKey the run that made the last one
 * @param text what that run needs the next to know
 */
public record Position(long sequence, String runKey, String text) implements Serializable {
  /** The sequence that a merge must name to follow a position, or the lack of one. */
  public static long sequenceOf(Optional<Position> position) {
    return position.map(Position::sequence).orElse(0L);
  }
}
