package io.zferry.pipelines.runner;

import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.stats.FailedRun;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * One run as a pipeline sees it: tasks that workers do in any order, and a target that takes their
 * results. A runner may repeat any of these methods.
 *
 * @param <T> a task
 * @param <R> a result of a task
 * @param <S> the run's stats
 */
public interface Job<T extends Serializable, R extends Serializable, S extends Record>
    extends Serializable {
  Run run();

  Class<S> statsType();

  /** Lists the tasks, on a worker. */
  List<T> tasks() throws IOException;

  /** Does one task. It writes only scratch files, under names that no other attempt has. */
  List<R> work(T task) throws IOException;

  /** The run's last step, given the results of all its tasks in no order. */
  RunTarget<S> target(List<R> results) throws IOException;

  /** Paths that the workers use. */
  default List<String> paths() {
    return List.of(run().stem(), run().scratch());
  }

  /** What a failure note says about the input. */
  default FailedRun.Details details() {
    return FailedRun.Details.NONE;
  }

  /** Tells whoever launched the job from another system how it ended. */
  default void report(RunResult<S> result) throws IOException {}

  default RunFinisher<S> finisher() {
    return new RunFinisher<>(run(), statsType());
  }
}
