package io.zferry.run.manifest;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.run.finish.RunResult;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.stats.RunStats;
import java.io.IOException;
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

  public static Outcome of(RunResult<RunStats> result) {
    return result instanceof RunResult.Done<RunStats> done
        ? loaded(done.stats(), done.statsFile())
        : failed(((RunResult.Failed<RunStats>) result).failure());
  }

  /** A runner that restarts a whole job can reach a failure after a success. The success holds. */
  public void store(String uri) throws IOException {
    if (failure == null || StoredFiles.read(Outcome.class, uri).map(Outcome::stats).isEmpty()) {
      StoredFiles.write(uri, this);
    }
  }

  public static Outcome failed(ZferryException cause) {
    return failed(cause.failure());
  }

  public static Outcome failed(Failure failure) {
    return new Outcome(failure, null, null);
  }
}
