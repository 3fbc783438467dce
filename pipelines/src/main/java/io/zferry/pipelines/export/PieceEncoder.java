package io.zferry.pipelines.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.StructColumn;
import io.zferry.encode.RecordEncoder;
import io.zferry.encode.RecordOutput;
import io.zferry.encode.RowReject;
import io.zferry.encode.WritePlan;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.options.RejectLimit;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSource;
import java.io.IOException;
import java.io.OutputStream;

/** Encodes one piece of a source, on a thread of the command or on a worker. */
final class PieceEncoder {
  private final String source;
  private final OutputStream rejects;
  private long rejected;
  private Message firstReject = Message.EMPTY;

  private PieceEncoder(String source, OutputStream rejects) {
    this.source = source;
    this.rejects = rejects;
  }

  /** Writes framed records, and a line for each reject. It stops once those are too many. */
  static RowCounts encode(
      RowPiece piece, WritePlan plan, RejectLimit limit, OutputStream records, OutputStream rejects)
      throws IOException {
    PieceEncoder faults = new PieceEncoder(piece.name(), rejects);

    try (RowSource rows = piece.openFor(plan.layout().schema(), plan.options());
        RecordOutput out = new RecordOutput(plan, records)) {
      if (rows.schema().columns().isEmpty() && rows.next() == null) {
        // An empty JSONL file does not say what its columns are.
        return RowCounts.NONE;
      }
      RecordEncoder encoder = faults.encoder(plan, rows);
      long read = 0;
      for (StructColumn batch = rows.next(); batch != null; batch = rows.next()) {
        encoder.encode(batch, piece.earlierRows() + read, out, faults::reject);
        read += batch.size();
        if (RowCounts.exceedsFixedLimit(faults.rejected, limit)) {
          break;
        }
      }
      return new RowCounts(
          read, faults.rejected, rows.emptyRows(), faults.firstReject, encoder.takeTotals());
    }
  }

  private RecordEncoder encoder(WritePlan plan, RowSource rows) {
    try {
      return new RecordEncoder(plan.with(rows.adapt(plan.options())), rows.schema());
    } catch (ZferryException mismatch) {
      throw mismatch.reworded("%s: %s", source, mismatch);
    }
  }

  private void reject(RowReject reject) throws IOException {
    if (rejected++ == 0) {
      firstReject = Message.of("%s, %s", source, reject.describe());
    }
    rejects.write((reject.line(source) + "\n").getBytes(UTF_8));
  }
}
