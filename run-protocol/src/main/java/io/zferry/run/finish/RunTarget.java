package io.zferry.run.finish;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException.Kind;
import io.zferry.run.stats.FailedRun;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One run's rows on their way into a table, folder or dataset. {@link RunFinisher} calls the first
 * seven methods in the order in which they stand here.
 *
 * @param <S> the run's stats
 */
public interface RunTarget<S extends Record> {
  /** Shows that every record is accounted for, or throws. It changes only scratch files. */
  default void verify() throws IOException {}

  /** The scratch file that holds the run's rejects, if it has any. */
  default Optional<String> rejects() throws IOException {
    return Optional.empty();
  }

  /** Whether {@link #publish} may add rejects. {@link #rejects} is then called again after it. */
  default boolean rejectsWhilePublishing() {
    return false;
  }

  /** Where the rejects are kept, given the usual place. */
  default String rejectsFile(String usual) {
    return usual;
  }

  /** Refuses a target that cannot take the rows, since it may have changed during the run. */
  default void check() throws IOException {}

  /**
   * Makes the rows the target's. A repeat is harmless, however far the first call got.
   *
   * @param rejectsFile where the rejects will be, for the stats
   */
  S publish(@Nullable String rejectsFile) throws IOException;

  /** Does what is left once the stats are stored. A repeat is harmless. */
  default void finished(S stats) throws IOException {}

  /** Whether {@link #publish} is known to have changed nothing when it failed like this. */
  default boolean isUnchangedAfter(Failure failure) {
    return failure.kind() == Kind.DATA || failure.kind() == Kind.SETUP;
  }

  /** What the failure note says about the run's input. */
  default FailedRun.Details details() throws IOException {
    return FailedRun.Details.NONE;
  }

  /** A scratch file of rejects to keep beside the failure note, if they are why the run failed. */
  default Optional<String> rejectsOfFailure() {
    return Optional.empty();
  }
}
