package io.zferry.pipelines.runner;

import io.zferry.error.Failure;
import io.zferry.error.Message;
import io.zferry.error.Spelling;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.files.ScratchFolder;
import io.zferry.parallel.OrderedTasks;
import io.zferry.pipelines.bulk.FunctionStep;
import io.zferry.pipelines.bulk.ParallelTasks;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PDone;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The pipeline of ingest, export, sync and journal, for any number of jobs. Everything happens in
 * its steps, since a Flex Template's main method ends before its job starts. A job's failure
 * travels as data, so it does not stop the others.
 */
public final class RunJobs<S extends Record> extends PTransform<PBegin, PDone> {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(RunJobs.class);
  private static final int MOST_MESSAGES = 10;

  /**
   * A last step mostly waits for a service, and Dataflow would run many small ones on one thread.
   * So this many jobs share an element, and finish side by side.
   */
  private static final int GROUP = 32;

  private final String verb;
  private final List<Job<?, ?, S>> jobs;
  private final List<Failure> refused;

  /** A task or a result of one job. One with neither a value nor a failure only names the job. */
  private record Item(int job, @Nullable Serializable value, @Nullable Failure failure)
      implements Serializable {}

  private record Ended<S extends Record>(int job, RunResult<S> result) implements Serializable {}

  /**
   * Runs these jobs.
   *
   * @param verb names the working step in a runner's graph
   * @param refused the failures of jobs that could not start, which fail the pipeline too
   */
  public RunJobs(String verb, List<? extends Job<?, ?, S>> jobs, List<Failure> refused) {
    this.verb = verb;
    this.jobs = List.copyOf(jobs);
    this.refused = List.copyOf(refused);
  }

  @Override
  public PDone expand(PBegin input) {
    return input
        .apply(verb, new ParallelTasks<>(verb, Item.class, this::tasks, Item.class, this::work))
        .apply("Publish", FunctionStep.of(this::finishGroup))
        .setCoder(
            KvCoder.of(VarIntCoder.of(), SerializableCoder.of(new TypeDescriptor<Ended<S>>() {})))
        // A runner keeps one attempt's result here. Until then, a repeat needs the scratch files.
        .apply("Wait for all", GroupByKey.create())
        .apply(
            "Report",
            FunctionStep.last(
                all -> report(StreamSupport.stream(all.getValue().spliterator(), false).toList())));
  }

  private List<Item> tasks() {
    return IntStream.range(0, jobs.size())
        .mapToObj(job -> attempt(job, jobs.get(job)::tasks))
        .flatMap(List::stream)
        .toList();
  }

  private void work(Item task, BiConsumer<Integer, Item> out) {
    Serializable value = task.value();
    List<Item> results =
        value == null
            ? List.of(task)
            : attempt(task.job(), () -> work(jobs.get(task.job()), value));
    results.forEach(result -> out.accept(task.job() / GROUP, result));
  }

  @SuppressWarnings("unchecked") // An item goes back to the job that made it.
  private static <T extends Serializable> List<? extends Serializable> work(
      Job<T, ?, ?> job, Serializable task) throws IOException {
    return job.work((T) task);
  }

  private List<Item> attempt(int index, IOSupplier<List<? extends Serializable>> step) {
    try {
      List<Item> items = step.get().stream().map(value -> new Item(index, value, null)).toList();
      return items.isEmpty() ? List.of(new Item(index, null, null)) : items;
    } catch (IOException | RuntimeException | OutOfMemoryError thrown) {
      Job<?, ?, S> job = jobs.get(index);
      Failure failure = RunFinisher.classify(thrown);
      if (failure.kind() != ZferryException.Kind.DATA) {
        LOG.warn("A task for {} failed.", job.run().stem(), thrown);
      }
      if (failure.isRetryable() && jobs.size() == 1 && !Launcher.awaits(job.run())) {
        // A cluster's runner tries the task again. The note is for when it gives up.
        RunResult<S> unused = job.finisher().fail(thrown, job.details());
        throw new ZferryException(failure, thrown);
      }
      return List.of(new Item(index, null, failure));
    }
  }

  private void finishGroup(KV<Integer, Iterable<Item>> group, Consumer<KV<Integer, Ended<S>>> out)
      throws IOException {
    Map<Integer, List<Item>> byJob = new TreeMap<>();
    group
        .getValue()
        .forEach(item -> byJob.computeIfAbsent(item.job(), job -> new ArrayList<>()).add(item));
    OrderedTasks.map(
            List.copyOf(byJob.entrySet()),
            threads(),
            each -> {
              Job<?, ?, S> job = jobs.get(each.getKey());
              RunResult<S> result = finish(job, each.getValue());
              Launcher.deliver(job.run(), result);
              return new Ended<>(each.getKey(), result);
            })
        .forEach(ended -> out.accept(KV.of(0, ended)));
  }

  @SuppressWarnings("unchecked") // An item goes back to the job that made it.
  private <R extends Serializable> RunResult<S> finish(Job<?, R, S> job, List<Item> items) {
    try {
      List<R> results = new ArrayList<>();
      for (Item item : items) {
        if (item.failure() != null) {
          throw item.failure().toException();
        } else if (item.value() != null) {
          results.add((R) item.value());
        }
      }
      return job.finisher().finish(job.target(results));
    } catch (IOException | RuntimeException thrown) {
      return job.finisher().fail(thrown, job.details());
    }
  }

  private int threads() {
    return FileStores.isLocal(jobs.get(0).run().stem()) ? 1 : GROUP;
  }

  private void report(List<Ended<S>> all) throws IOException {
    List<Failure> failures = new ArrayList<>(refused);
    OrderedTasks.map(all, threads(), this::conclude)
        .forEach(failure -> failure.ifPresent(failures::add));
    jobs.stream()
        .map(job -> FileStores.folderOf(job.run().scratch()))
        .filter(folder -> !FileStores.isLocal(folder))
        .distinct()
        .forEach(ScratchFolder::clearDead);
    if (!failures.isEmpty()) {
      throw summary(failures, jobs.size() + refused.size());
    }
  }

  /** Returns the failure, if it must fail the pipeline because no launcher here receives it. */
  private Optional<Failure> conclude(Ended<S> ended) throws IOException {
    Job<?, ?, S> job = jobs.get(ended.job());
    RunResult<S> result = ended.result();
    job.report(result);
    // After a service's fault a twin may still be publishing, or the rejects may be only here.
    if (!result.isUnfinished() || FileStores.isLocal(job.run().scratch())) {
      ScratchFolder.discard(job.run().scratch());
    }
    return !Launcher.deliver(job.run(), result) && result instanceof RunResult.Failed<S> failed
        ? Optional.of(failed.forLog().failure())
        : Optional.empty();
  }

  /** One failure that stands for several, with the gravest of their kinds. */
  public static ZferryException summary(List<Failure> failures, int runs) {
    Failure gravest = Collections.max(failures, Comparator.comparing(Failure::kind));
    Message messages =
        Message.join("\n", failures.stream().limit(MOST_MESSAGES).map(Failure::text).toList());
    Failure whole =
        runs == 1
            ? gravest
            : gravest.reworded("%d of %d loads failed. %s", failures.size(), runs, messages);
    return whole.reworded("%s", whole.spelled(Spelling.TEMPLATE)).toException();
  }
}
