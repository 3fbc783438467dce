package io.zferry.run.table;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table to load, and how.
 *
 * @param addColumns whether an append may add the columns that the table lacks
 * @param partitionBy BigQuery partitioning: {@code COLUMN[:hour|day|month|year]}, or {@code
 *     COLUMN:START:END:STEP} for an integer
 * @param clusterBy BigQuery clustering columns
 */
public record TableTarget(
    String name,
    Mode mode,
    boolean addColumns,
    @Nullable String partitionBy,
    List<String> clusterBy)
    implements Serializable {

  /** What happens to the rows that the table already has. */
  public enum Mode {
    /** A table that has rows is refused. */
    CREATE,
    REPLACE,
    APPEND
  }

  /** The same settings for another table. */
  public TableTarget named(String other) {
    return new TableTarget(other, mode, addColumns, partitionBy, clusterBy);
  }

  /** The same table in another mode. */
  public TableTarget in(Mode other) {
    return new TableTarget(name, other, addColumns, partitionBy, clusterBy);
  }

  public TableTarget addingColumns() {
    return new TableTarget(name, mode, true, partitionBy, clusterBy);
  }

  /** Refuses to create a table that is already filled. */
  public void allow(boolean hasRows) {
    if (mode == Mode.CREATE && hasRows) {
      throw ZferryException.setup(
          "Table %s already has rows. Use %s or %s, or set %s to another table.",
          name, option("mode", "replace"), option("mode", "append"), option("table"));
    }
  }
}
