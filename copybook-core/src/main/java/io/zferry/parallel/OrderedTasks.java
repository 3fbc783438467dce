package io.zferry.parallel;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Works on several files at once, with the results and the first failure of a single thread. */
public final class OrderedTasks {
  private OrderedTasks() {}

  /** No work is still going on when it returns or throws. */
  public static <T, R> List<R> map(List<T> items, int threads, IOFunction<T, R> work)
      throws IOException {
    List<R> results = new ArrayList<>();
    if (Math.min(threads, items.size()) <= 1) {
      for (T item : items) {
        results.add(work.apply(item));
      }
      return results;
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      for (Future<R> result :
          items.stream().map(item -> pool.submit(() -> work.apply(item))).toList()) {
        results.add(result.get());
      }
      return results;
    } catch (ExecutionException failed) {
      throw ExceptionUtils.asRuntimeException(requireNonNull(failed.getCause()));
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the run was stopped");
    } finally {
      pool.shutdownNow();
      awaitEnd(pool);
    }
  }

  private static void awaitEnd(ExecutorService pool) {
    boolean interrupted = false;
    while (!pool.isTerminated()) {
      try {
        pool.awaitTermination(1, TimeUnit.DAYS);
      } catch (InterruptedException again) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
