package io.zferry.database.sync;

import io.zferry.database.reject.Rejected;
import io.zferry.database.source.SourceReader;
import io.zferry.warehouse.FlatFile;
import java.io.IOException;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One query's rows in scratch files, under names that no other attempt has.
 *
 * @param condition that of the rows which were read
 * @param removals deletes the keys of the rejected rows, where changes were read and there are any
 */
public record StagedFile(
    FlatFile file, Pass pass, String condition, Rejected rejected, @Nullable FlatFile removals)
    implements Serializable {
  /** Why rows are read. Where two passes read one key, the later one counts. */
  enum Pass {
    KEYS,
    ROWS,
    LATE_ROWS
  }

  /** Reads one range of the key into files. */
  public static List<StagedFile> readRange(SyncJob job, String range) throws IOException {
    try {
      return job.source().read(source -> readRange(job, source, range));
    } catch (SQLException failed) {
      throw job.failure(failed);
    }
  }

  private static List<StagedFile> readRange(SyncJob job, SourceReader source, String range)
      throws SQLException, IOException {
    SyncJob.Delta delta = job.delta();
    if (delta == null) {
      return List.of(new PassWriter(job, Pass.ROWS).read(source, range));
    }
    String changed = range + " AND " + delta.changed();
    if (delta.version() == null) {
      return List.of(new PassWriter(job, Pass.ROWS).read(source, changed));
    }
    // Keys first: a row that changes in between is then read whole.
    PassWriter keys = new PassWriter(job, Pass.KEYS);
    StagedFile scanned = keys.read(source, range);
    // A key or version that cannot be read cannot be compared either, so all rows are read.
    return List.of(
        scanned, new PassWriter(job, Pass.ROWS).read(source, keys.skippedAny() ? range : changed));
  }
}
