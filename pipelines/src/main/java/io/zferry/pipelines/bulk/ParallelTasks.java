package io.zferry.pipelines.bulk;

import io.zferry.beam.ShardCount;
import io.zferry.parallel.OrderedTasks;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.metrics.MetricsContainer;
import org.apache.beam.sdk.metrics.MetricsEnvironment;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * Lists tasks on one worker, spreads them over all, and gathers their results by group, in no
 * order. A runner may repeat any of these steps.
 */
public final class ParallelTasks<T extends Serializable, R extends Serializable>
    extends PTransform<PBegin, PCollection<KV<Integer, Iterable<R>>>> {
  private static final long serialVersionUID = 1L;

  /** Lists the tasks. */
  public interface Tasks<T> extends Serializable {
    List<T> list() throws IOException;
  }

  /** Does one task, and gives each result the number of a group. Threads may share it. */
  public interface Work<T, R> extends Serializable {
    void run(T task, BiConsumer<Integer, R> results) throws IOException;
  }

  private final String verb;
  private final Class<T> taskType;
  private final Tasks<T> tasks;
  private final Class<R> resultType;
  private final Work<T, R> work;

  /** {@code verb} names the working step in a runner's graph. */
  public ParallelTasks(
      String verb, Class<T> taskType, Tasks<T> tasks, Class<R> resultType, Work<T, R> work) {
    this.verb = verb;
    this.taskType = taskType;
    this.tasks = tasks;
    this.resultType = resultType;
    this.work = work;
  }

  @Override
  public PCollection<KV<Integer, Iterable<R>>> expand(PBegin input) {
    PipelineOptions options = input.getPipeline().getOptions();
    int threads = options.as(TaskThreadOptions.class).getLaneThreads();
    int lanes = threads > 1 ? 1 : ShardCount.of(options);
    return input
        .apply(Impulse.create())
        .apply("Split", FunctionStep.<byte[], KV<Integer, T>>of((start, out) -> split(lanes, out)))
        .setCoder(KvCoder.of(VarIntCoder.of(), SerializableCoder.of(taskType)))
        .apply("Spread", GroupByKey.create())
        .apply(
            verb,
            FunctionStep.<KV<Integer, Iterable<T>>, KV<Integer, R>>of(
                (lane, out) -> run(lane.getValue(), threads, out)))
        .setCoder(KvCoder.of(VarIntCoder.of(), SerializableCoder.of(resultType)))
        .apply("Gather", GroupByKey.create());
  }

  private void split(int lanes, Consumer<KV<Integer, T>> out) throws IOException {
    int key = 0;
    for (T task : tasks.list()) {
      out.accept(KV.of(key++ % lanes, task));
    }
  }

  private void run(Iterable<T> lane, int threads, Consumer<KV<Integer, R>> out) throws IOException {
    List<T> own = new ArrayList<>();
    lane.forEach(own::add);
    MetricsContainer metrics = MetricsEnvironment.getCurrentContainer();
    OrderedTasks.map(
            own,
            threads,
            task -> {
              MetricsEnvironment.setCurrentContainer(metrics);
              List<KV<Integer, R>> results = new ArrayList<>();
              work.run(task, (group, result) -> results.add(KV.of(group, result)));
              return results;
            })
        .forEach(results -> results.forEach(out));
  }
}
