package io.zferry.run.manifest;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.run.stats.RunStats;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How one load ended, written once it has. It has a failure, or else the sidecar's counts and
 * totals.
 *
 * @param sidecar the sidecar's URI
 */
public record Outcome(@Nullable Failure failure, @Nullable RunStats stats, @Nullable String sidecar)
    implements Serializable {

  public Outcome {
    if ((failure == null) == (stats == null)) {
      throw ZferryException.setup("an outcome has either a failure or statistics");
    }
  }

  /** The rows are published and reconciled. */
  public static Outcome loaded(RunStats stats, String sidecar) {
    return new Outcome(null, stats.brief(), sidecar);
  }

  public static Outcome failed(ZferryException cause) {
    return failed(cause.failure());
  }

  public static Outcome failed(Failure failure) {
    return new Outcome(failure, null, null);
  }
}
