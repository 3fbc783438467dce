package io.zferry.beam;

import static java.util.Objects.requireNonNull;

import io.zferry.encode.ControlledOutput;
import io.zferry.encode.WritePlan;
import io.zferry.encode.WrittenTotals;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** One file of records, which has its own header and trailer. */
final class RecordsSink implements FileIO.Sink<KV<byte[], WrittenTotals>> {
  private static final long serialVersionUID = 1L;

  private final WritePlan plan;
  private transient @Nullable ControlledOutput file;
  private WrittenTotals totals = WrittenTotals.NONE;

  RecordsSink(WritePlan plan) {
    this.plan = plan;
  }

  @Override
  public void open(WritableByteChannel channel) throws IOException {
    file = new ControlledOutput(plan, Channels.newOutputStream(channel), null);
    totals = WrittenTotals.NONE;
  }

  @Override
  public void write(KV<byte[], WrittenTotals> records) throws IOException {
    requireNonNull(file).records().write(records.getKey());
    totals = totals.plus(records.getValue());
  }

  @Override
  public void flush() throws IOException {
    try (ControlledOutput whole = requireNonNull(file)) {
      whole.finish(totals);
    }
  }
}
