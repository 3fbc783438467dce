package io.zferry.pipelines.export;

import io.zferry.encode.WritePlan;
import io.zferry.options.RejectLimit;
import io.zferry.parallel.OrderedOutput;
import io.zferry.parallel.OrderedTasks;
import io.zferry.rows.RowPiece;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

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
  private RowCounts counts = RowCounts.NONE;

  /** Stops the later pieces. The caller sees from the counts that the limit was passed. */
  private static final class TooManyRejects extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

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
  }

  RowCounts run() throws IOException {
    int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
    try {
      OrderedTasks.write(
          pieces.size(),
          threads,
          List.of(records, rejects),
          (number, streams) -> {
            RowCounts own =
                PieceEncoder.encode(
                    pieces.get(number), plan, limit, streams.get(0), streams.get(1));
            return () -> add(own);
          });
      return counts;
    } catch (TooManyRejects stopped) {
      return counts;
    }
  }

  private void add(RowCounts piece) {
    counts = counts.plus(piece);
    if (RowCounts.exceedsFixedLimit(counts.rejected(), limit)) {
      throw new TooManyRejects();
    }
  }
}
