package io.zferry.pipelines.ingest;

import com.google.common.base.Throwables;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.run.stats.RunStats;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;

/** How a job ended. */
public sealed interface IngestResult extends Serializable {
  /** The index of the job. */
  int job();

  /** Whether a later try might get further. */
  default boolean isUnfinished() {
    return this instanceof Failed failed
        ? failed.kind() == ZferryException.Kind.SERVICE
        : !((Done) this).warning().isEmpty();
  }

  /**
   * The rows are published and reconciled.
   *
   * @param warning what went wrong after that, or empty
   */
  record Done(int job, RunStats stats, String warning) implements IngestResult {}

  /** The rows are not published, or not known to be. */
  record Failed(int job, ZferryException.Kind kind, String message) implements IngestResult {
    /** Words whatever stopped one job, so that it need not stop the others. */
    public static ZferryException causeOf(Exception thrown) {
      Optional<ZferryException> known = ZferryException.within(thrown);
      if (known.isPresent()) {
        return known.get();
      }
      for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
        if (cause instanceof IOException failed) {
          return FileStores.failure(failed);
        }
      }
      return new ZferryException(
          ZferryException.Kind.SERVICE, Throwables.getStackTraceAsString(thrown), thrown);
    }

    public ZferryException exception() {
      return new ZferryException(kind, message);
    }
  }
}
