package io.zferry.run.manifest;

import static java.util.Objects.requireNonNull;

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

  /** Whose turn it is to act, and a complete message for the spool. */
  public record Failure(ZferryException.Kind kind, String message) implements Serializable {
    public Failure {
      requireNonNull(kind);
    }
  }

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
    return new Outcome(new Failure(cause.kind(), cause.getMessage()), null, null);
  }
}
