package io.zferry.pipelines.bulk;

import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Hidden;
import org.apache.beam.sdk.options.PipelineOptions;

/** How {@link ParallelTasks} shares out its tasks. */
@Hidden
public interface TaskThreadOptions extends PipelineOptions {
  /** With more than one, all tasks go to one step, which runs them on this many threads. */
  @Default.Integer(1)
  int getLaneThreads();

  void setLaneThreads(int threads);
}
