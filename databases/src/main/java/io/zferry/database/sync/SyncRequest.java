package io.zferry.database.sync;

import io.zferry.database.source.SourceRequest;
import io.zferry.error.ZferryException;
import io.zferry.run.table.TableTarget;
import io.zferry.warehouse.Warehouse;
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
        throw ZferryException.setup("--keep-deleted and --trust-version need --version-column.");
      }
      return version == null ? null : new Increments(version, keepDeleted, trustVersion);
    }
  }

  public SyncRequest {
    if (partitions < 1 || partitions > MOST_PARTITIONS) {
      throw ZferryException.setup("--partitions is from 1 to " + MOST_PARTITIONS + ".");
    }
    if (increments != null && table.mode() == TableTarget.Mode.APPEND) {
      throw ZferryException.setup(
          "--version-column merges by key, so --mode append does not apply.");
    }
  }
}
