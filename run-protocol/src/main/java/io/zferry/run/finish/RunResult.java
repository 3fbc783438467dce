package io.zferry.run.finish;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import java.io.Serializable;

/** How a run ended. */
public sealed interface RunResult<S extends Record> extends Serializable {
  /** Whether a later try might get further, and so may need the scratch files. */
  boolean isUnfinished();

  /** The finished run, or else throws its failure. */
  Done<S> orThrow();

  /**
   * The rows are published and reconciled.
   *
   * @param warning what went wrong after that, or empty
   */
  record Done<S extends Record>(S stats, String statsFile, String warning) implements RunResult<S> {
    @Override
    public boolean isUnfinished() {
      return !warning.isEmpty();
    }

    @Override
    public Done<S> orThrow() {
      return this;
    }
  }

  /**
   * The run failed.
   *
   * @param unchanged whether the target is known to be as it was
   * @param note the failure note's path
   */
  record Failed<S extends Record>(Failure failure, boolean unchanged, String note)
      implements RunResult<S> {
    @Override
    public boolean isUnfinished() {
      return failure.isRetryable();
    }

    @Override
    public Done<S> orThrow() {
      throw unchanged ? failure.toException() : new OutcomeUnknownException(failure);
    }

    /** The failure as a job's log may show it, which is with no record's contents. */
    public ZferryException forLog() {
      ZferryException whole = failure.toException();
      return failure.kind() == ZferryException.Kind.DATA
          ? failure.reworded("%s", whole.forLog(note)).toException()
          : whole;
    }
  }
}
