package io.zferry.database.sync;

import static io.zferry.error.OptionRef.option;

import io.zferry.database.reject.RowLimits;
import io.zferry.database.source.SourceRequest;
import io.zferry.error.ZferryException;
import io.zferry.masking.ColumnMasks;
import io.zferry.run.finish.Run;
import io.zferry.run.table.TableTarget;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.warehouse.Warehouse;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks of a sync into a warehouse.
 *
 * @param increments nothing for a full run
 * @param partitions the most ranges of the key to read side by side
 * @param stem the path to which {@code .stats.json} is added. The scratch folder goes beside it
 */
public record SyncRequest(
    SourceRequest source,
    ColumnMasks masks,
    Warehouse warehouse,
    TableTarget table,
    @Nullable Increments increments,
    int partitions,
    String stem,
    Guards guards) {
  private static final int MOST_PARTITIONS = 1000;

  /**
   * How changes are found.
   *
   * @param version the column that changes whenever its row does. With none, all rows are compared
   * @param keepDeleted whether the table keeps the rows that the source has lost
   * @param trustVersion whether to spare the reading of all keys, which finds deletes and late
   *     commits
   */
  public record Increments(@Nullable String version, boolean keepDeleted, boolean trustVersion) {
    /** The increments that options ask for, or null for a full run. */
    public static @Nullable Increments of(
        @Nullable String version, boolean keepDeleted, boolean trustVersion) {
      if (version == null && (keepDeleted || trustVersion)) {
        throw ZferryException.setup(
            "%s and %s need %s.",
            option("keep-deleted"), option("trust-version"), option("version-column"));
      }
      return version == null ? null : new Increments(version, keepDeleted, trustVersion);
    }
  }

  /**
   * What the user allows a run to lose.
   *
   * @param newSource whether the table may have been filled from another source
   * @param dropKeptRows whether the rows that earlier runs kept may be deleted
   */
  public record Guards(RowLimits limits, boolean newSource, boolean dropKeptRows) {
    public static final Guards DEFAULT = new Guards(RowLimits.DEFAULT, false, false);
  }

  public SyncRequest {
    if (partitions < 1 || partitions > MOST_PARTITIONS) {
      throw ZferryException.setup(
          "%s must be from 1 to %s.", option("partitions"), MOST_PARTITIONS);
    }
    requireMode(table.mode());
    if (increments != null && increments.version != null && table.mode() == Mode.APPEND) {
      throw ZferryException.setup(
          "%s merges by key, so %s does not apply.",
          option("version-column"), option("mode", "append"));
    }
  }

  /** Refuses the modes that only a load has. */
  public static void requireMode(Mode mode) {
    if (mode.matchesRows()) {
      throw ZferryException.setup(
          "A sync has no %s. To merge the rows that have changed, set %s.",
          option("mode", mode.name().toLowerCase(Locale.ROOT)), option("version-column"));
    }
  }

  boolean keepsDeleted() {
    return increments != null && increments.keepDeleted;
  }

  /** A new run of this request. */
  public Run newRun() {
    return Run.of(warehouse.identify(table.name()), stem);
  }
}
