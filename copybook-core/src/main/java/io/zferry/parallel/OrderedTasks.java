package io.zferry.parallel;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Works on several files at once, with the results and the first failure of a single thread. */
public final class OrderedTasks {
  private OrderedTasks() {}

  /** Writes one numbered piece. */
  public interface PieceWriter {
    /**
     * Writes the piece to one stream for each output.
     *
     * @return what to run once this piece and all earlier ones are out, and before any later one is
     */
    Runnable write(int number, List<? extends OutputStream> streams) throws IOException;
  }

  /** Writes pieces at the same time, with the outputs and the first failure of a single thread. */
  public static void write(int pieces, int threads, List<OrderedOutput> outputs, PieceWriter writer)
      throws IOException {
    map(
        IntStream.range(0, pieces).boxed().toList(),
        threads,
        number -> {
          try {
            outputs.get(0).check(number);
            List<OrderedOutput.Piece> streams =
                outputs.stream().map(output -> output.piece(number)).toList();
            Runnable inOrder = writer.write(number, streams);
            for (OrderedOutput.Piece stream : streams) {
              stream.complete();
            }
            inOrder.run();
            streams.forEach(OrderedOutput.Piece::pass);
            return number;
          } catch (IOException | RuntimeException | Error failed) {
            outputs.forEach(output -> output.abandonFrom(number));
            throw failed;
          }
        });
  }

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
