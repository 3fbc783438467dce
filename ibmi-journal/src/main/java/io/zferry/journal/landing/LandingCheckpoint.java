package io.zferry.journal.landing;

import io.zferry.layout.CodePage;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;

/**
 * A landing's position: all that it holds, and where its journal goes on.
 *
 * @param id tells this landing from any other, also in the same folder
 * @param page the code page of the names in the entries
 * @param buffers how many have been landed. They are numbered from 1
 */
public record LandingCheckpoint(
    String id,
    String library,
    QualifiedName journal,
    CodePage page,
    JournalPosition place,
    int buffers,
    List<TrackedTable> tables)
    implements Serializable {
  /** More entries than the largest buffer holds. */
  private static final long BUFFER_ORDERS = 1_000_000;

  /**
   * An entry's number among all that were landed. Unlike its sequence number it only ever rises.
   */
  public static long order(int buffer, int index) {
    return buffer * BUFFER_ORDERS + index;
  }

  public LandingCheckpoint at(JournalPosition later, int allBuffers) {
    return new LandingCheckpoint(id, library, journal, page, later, allBuffers, tables);
  }

  public LandingCheckpoint with(Collection<TrackedTable> changed) {
    return new LandingCheckpoint(id, library, journal, page, place, buffers, List.copyOf(changed));
  }
}
