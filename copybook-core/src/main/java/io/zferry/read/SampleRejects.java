package io.zferry.read;

import io.zferry.batch.StructColumn;
import io.zferry.decode.Reject;
import io.zferry.fit.SampledRecord;
import io.zferry.options.Framing;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Decodes sampled records as a run would, and keeps only the rejects. */
public final class SampleRejects {
  private SampleRejects() {}

  public static void each(
      ReadPlan plan, Framing framing, List<SampledRecord> records, Consumer<Reject> rejects)
      throws IOException {
    RowSink sink =
        new RowSink() {
          @Override
          public void rows(int table, StructColumn rows) {}

          @Override
          public void reject(Reject reject) {
            rejects.accept(reject);
          }
        };
    Batcher batcher = new Batcher(plan, framing, "", sink);
    long number = 0;
    for (SampledRecord record : records) {
      // Masking writes into the record.
      if (batcher.add(record.bytes().clone(), 0, record.length(), ++number, 0)) {
        batcher.flush();
      }
    }
    batcher.flush();
  }
}
