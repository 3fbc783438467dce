package io.zferry.run.stats;

import java.io.Serializable;
import java.util.Locale;

/**
 * What a merge or an overwrite did to a table's rows.
 *
 * @param unchanged the rows of the input that the table already had, with the same values
 */
public record RowChanges(long inserted, long updated, long unchanged, long deleted)
    implements Serializable {
  public static final RowChanges NONE = new RowChanges(0, 0, 0, 0);

  public boolean changesRows() {
    return inserted + updated + deleted > 0;
  }

  /** The four counts in words, for a summary. */
  public String summary() {
    return String.format(
        Locale.ROOT,
        "%,d inserted, %,d updated, %,d unchanged, %,d deleted",
        inserted,
        updated,
        unchanged,
        deleted);
  }
}
