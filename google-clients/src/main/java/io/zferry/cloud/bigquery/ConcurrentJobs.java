package io.zferry.cloud.bigquery;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.zferry.error.ZferryException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Waits for several pieces of BigQuery's work at once. */
final class ConcurrentJobs {
  /** BigQuery queues what it cannot run, so this bounds only the threads and their polling. */
  private static final int THREADS = 8;

  private ConcurrentJobs() {}

  /**
   * Gives the results in order, or the first item's failure. A failure interrupts no other item,
   * because its job would go on in BigQuery.
   */
  static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    if (items.size() <= 1) {
      return items.stream().map(work).toList();
    }
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      List<Callable<R>> tasks =
          items.stream().<Callable<R>>map(item -> () -> work.apply(item)).toList();
      List<R> results = new ArrayList<>();
      for (Future<R> result : pool.invokeAll(tasks)) {
        results.add(result.get());
      }
      return results;
    } catch (ExecutionException failed) {
      Throwables.throwIfUnchecked(requireNonNull(failed.getCause()));
      throw new IllegalStateException(failed);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw ZferryException.service("The run was stopped while it waited for BigQuery.")
          .causedBy(stopped);
    } finally {
      pool.shutdownNow();
    }
  }
}
