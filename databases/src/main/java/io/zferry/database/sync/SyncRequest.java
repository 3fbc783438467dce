package io.zferry.database.sync;

import static io.zferry.error.OptionRef.option;

import io.zferry.database.source.SourceRequest;
import io.zferry.error.ZferryException;
import io.zferry.run.table.TableTarget;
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
    Warehouse warehouse,
    TableTarget table,
    @Nullable Increments increments,
    int partitions,
    String stem) {
  private static final int MOST_PARTITIONS = 1000;

  /**
   * How changes are found.
   *
   * @param version the column that changes whenever its row does
   * @param keepDeleted whether the table keeps the rows that the source has lost
   * @param trustVersion whether to spare the reading of all keys, which finds deletes and late
   *     commits
   */
  public record Increments(String version, boolean keepDeleted, boolean trustVersion) {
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

  public SyncRequest {
    if (partitions < 1 || partitions > MOST_PARTITIONS) {
      throw ZferryException.setup(
          "%s must be from 1 to %s.", option("partitions"), MOST_PARTITIONS);
    }
    if (table.mode().matchesRows()) {
      throw ZferryException.setup(
          "A sync has no %s. To merge the rows that have changed, set %s.",
          option("mode", table.mode().name().toLowerCase(Locale.ROOT)), option("version-column"));
    }
    if (increments != null && table.mode() == TableTarget.Mode.APPEND) {
      throw ZferryException.setup(
          "%s merges by key, so %s does not apply.",
          option("version-column"), option("mode", "append"));
    }
  }
}
