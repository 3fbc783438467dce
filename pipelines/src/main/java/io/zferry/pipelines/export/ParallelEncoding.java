package io.zferry.pipelines.export;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.zferry.encode.WritePlan;
import io.zferry.options.RejectLimit;
import io.zferry.rows.RowPiece;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Encodes pieces on every core. The output, and the first failure, are those of a single thread.
 */
final class ParallelEncoding {
  private static final long RECORD_MEMORY =
      Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 4);
  private static final long REJECT_MEMORY = 8L << 20;

  /** Each holds a stripe of its file, and one writer cannot keep up with more. */
  private static final int MOST_THREADS = 8;

  private final List<RowPiece> pieces;
  private final WritePlan plan;
  private final RejectLimit limit;
  private final OrderedOutput records;
  private final OrderedOutput rejects;
  private final AtomicInteger next = new AtomicInteger();
  private volatile int end;
  private RowCounts counts = RowCounts.NONE;
  private @Nullable Throwable failure;

  ParallelEncoding(
      List<RowPiece> pieces,
      WritePlan plan,
      RejectLimit limit,
      OutputStream records,
      OutputStream rejects) {
    this.pieces = pieces;
    this.plan = plan;
    this.limit = limit;
    this.records = new OrderedOutput(records, RECORD_MEMORY);
    this.rejects = new OrderedOutput(rejects, REJECT_MEMORY);
    end = pieces.size();
  }

  RowCounts run() throws IOException {
    int count = Math.min(Math.min(MOST_THREADS, end), Runtime.getRuntime().availableProcessors());
    List<Thread> threads =
        Stream.generate(() -> new Thread(this::work, "export")).limit(count).toList();
    threads.forEach(Thread::start);
    threads.forEach(Uninterruptibles::joinUninterruptibly);
    if (failure != null) {
      Throwables.throwIfUnchecked(failure);
      throw (IOException) failure;
    }
    return counts;
  }

  private void work() {
    for (int number = next.getAndIncrement(); number < end; number = next.getAndIncrement()) {
      try {
        encode(number);
      } catch (IOException | RuntimeException | Error thrown) {
        stopAt(number, thrown);
      }
    }
  }

  private void encode(int number) throws IOException {
    OrderedOutput.Piece ownRecords = records.piece(number);
    OrderedOutput.Piece ownRejects = rejects.piece(number);
    RowCounts own = PieceEncoder.encode(pieces.get(number), plan, limit, ownRecords, ownRejects);
    ownRecords.complete();
    ownRejects.complete();
    counts = counts.plus(own);
    if (RowCounts.isBeyondHope(counts.rejected(), limit)) {
      stopAt(number, null);
    }
    ownRejects.pass();
    ownRecords.pass();
  }

  private synchronized void stopAt(int number, @Nullable Throwable cause) {
    if (number < end) {
      end = number;
      failure = cause;
      records.abandonFrom(number);
      rejects.abandonFrom(number);
    }
  }
}
