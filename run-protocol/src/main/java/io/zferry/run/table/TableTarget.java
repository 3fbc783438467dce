package io.zferry.run.table;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ErrorCode;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A table to load, and how.
 *
 * @param addColumns whether a load that keeps rows may add the columns that the table lacks
 * @param partitionBy BigQuery partitioning: {@code COLUMN[:hour|day|month|year]}, or {@code
 *     COLUMN:START:END:STEP} for an integer
 * @param clusterBy BigQuery clustering columns
 * @param checks the options that choose the checks of a load, for a run that reads no dataset
 */
public record TableTarget(
    String name,
    Mode mode,
    boolean addColumns,
    @Nullable String partitionBy,
    List<String> clusterBy,
    @Nullable ReadOptions checks)
    implements Serializable {

  /** What happens to the rows that the table already has. */
  public enum Mode {
    /** A table that has rows is refused. */
    CREATE,
    REPLACE,
    APPEND,
    /** Rows are inserted, updated or deleted by key. */
    MERGE,
    /** The rows that have the input's values in some columns are replaced. */
    OVERWRITE;

    /** Whether rows that the table has may stay, so that its columns must too. */
    public boolean keepsRows() {
      return this != CREATE && this != REPLACE;
    }

    /** Whether the input is compared with the table's rows. */
    public boolean matchesRows() {
      return this == MERGE || this == OVERWRITE;
    }

    /** Whether the same load again succeeds, and leaves the same rows. */
    public boolean isRepeatable() {
      return this != CREATE && this != APPEND;
    }
  }

  public TableTarget(
      String name,
      Mode mode,
      boolean addColumns,
      @Nullable String partitionBy,
      List<String> clusterBy) {
    this(name, mode, addColumns, partitionBy, clusterBy, null);
  }

  /** The same table with the values of {@code reconcile} and {@code allow-expired}. */
  public TableTarget checkedBy(@Nullable String reconcile, boolean allowExpired) {
    ReadOptions options =
        ReadOptions.DEFAULTS.with(ReadOption.ALLOW_EXPIRED, Boolean.toString(allowExpired));
    return new TableTarget(
        name,
        mode,
        addColumns,
        partitionBy,
        clusterBy,
        reconcile == null ? options : options.with(ReadOption.RECONCILE, reconcile));
  }

  /** The same settings for another table. */
  public TableTarget named(String other) {
    return new TableTarget(other, mode, addColumns, partitionBy, clusterBy, checks);
  }

  /** The same table in another mode. */
  public TableTarget in(Mode other) {
    return new TableTarget(name, other, addColumns, partitionBy, clusterBy, checks);
  }

  public TableTarget addingColumns() {
    return new TableTarget(name, mode, true, partitionBy, clusterBy, checks);
  }

  /** Refuses to create a table that is already filled. */
  public void allow(boolean hasRows) {
    if (mode == Mode.CREATE && hasRows) {
      throw hasRows();
    }
  }

  /** The refusal to create a table that is filled. */
  public ZferryException hasRows() {
    return ZferryException.setup(
            "Table %s already has rows. Use %s or %s, or set %s to another table.",
            name, option("mode", "replace"), option("mode", "append"), option("table"))
        .withCode(ErrorCode.TABLE_HAS_ROWS);
  }

  /**
   * The same, for rows whose tokens have the key of this fingerprint. It is empty if there are
   * none.
   */
  public TableTarget withMaskFingerprint(String fingerprint) {
    ReadOptions keyed =
        Objects.requireNonNullElse(checks, ReadOptions.DEFAULTS)
            .with(ReadOption.MASK_FINGERPRINT, fingerprint);
    return fingerprint.isEmpty()
        ? this
        : new TableTarget(name, mode, addColumns, partitionBy, clusterBy, keyed);
  }
}
