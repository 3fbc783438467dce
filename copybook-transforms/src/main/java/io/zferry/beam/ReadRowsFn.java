package io.zferry.beam;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.StructColumn;
import io.zferry.beam.VerifyRanges.Run;
import io.zferry.decode.Reject;
import io.zferry.error.ZferryException;
import io.zferry.read.Messages;
import io.zferry.read.Opener;
import io.zferry.read.RangeReader;
import io.zferry.read.RangeResult;
import io.zferry.read.RangeVerifier.ProvedRange;
import io.zferry.read.ReadPlan;
import io.zferry.read.RejectsFile;
import io.zferry.read.RowSink;
import io.zferry.read.Source;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.BadRecordRouter;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/** Makes the rows of a run of proved ranges. A runner can split it between any two of them. */
@DoFn.BoundedPerElement
final class ReadRowsFn extends DoFn<Run, Row> {
  static final TupleTag<Row> ROWS = new TupleTag<>("rows");

  private static final long serialVersionUID = 1L;

  private final ReadPlan plan;
  private final List<Source> sources;
  private final RowWork work;
  private transient @Nullable BeamRows rows;

  ReadRowsFn(ReadPlan plan, List<Source> sources, RowWork work) {
    this.work = work;
    this.plan = plan;
    this.sources = sources;
  }

  @Setup
  public void prepare() {
    rows = new BeamRows(plan.schemas().get(0).columns());
  }

  @GetInitialRestriction
  public OffsetRange all(@Element Run run) {
    return new OffsetRange(0, run.ranges().size());
  }

  @SplitRestriction
  public void split(@Restriction OffsetRange indexes, OutputReceiver<OffsetRange> out) {
    indexes.split(work.rangesInSplit(), 1).forEach(out::output);
  }

  @GetSize
  public double bytes(@Element Run run, @Restriction OffsetRange indexes) {
    return run.ranges().subList((int) indexes.getFrom(), (int) indexes.getTo()).stream()
        .mapToDouble(ProvedRange::bytes)
        .sum();
  }

  @ProcessElement
  public void read(
      @Element Run run, RestrictionTracker<OffsetRange, Long> tracker, MultiOutputReceiver out)
      throws IOException {

    for (long index = tracker.currentRestriction().getFrom(); tracker.tryClaim(index); index++) {
      ProvedRange proved = run.ranges().get((int) index);
      Source source = sources.get(proved.range().source());
      RowSink sink = new Emitter(requireNonNull(rows), source, proved.earlierRecords(), out);
      RangeResult result =
          RangeReader.read(plan, source, proved.range(), proved.start(), Opener.FILES, sink);
      if (result.end() == null || result.crc32c() != proved.crc32c()) {
        throw ZferryException.data(source.name() + " changed while it was being read.");
      }
    }
  }

  private record Emitter(BeamRows rows, Source source, long earlierRecords, MultiOutputReceiver out)
      implements RowSink {
    @Override
    public void rows(int table, StructColumn batch) {
      OutputReceiver<Row> receiver = out.get(ROWS);
      IntFunction<Row> made = rows.of(batch);
      for (int row = 0; row < batch.size(); row++) {
        receiver.output(made.apply(row));
      }
    }

    @Override
    public void reject(Reject inRange) throws IOException {
      Reject reject = inRange.after(earlierRecords);
      BadRecord.Record record =
          BadRecord.Record.builder()
              .setHumanReadableJsonRecord(RejectsFile.line(source.name(), reject))
              .setEncodedRecord(HexFormat.of().parseHex(reject.hex()))
              .setCoder(ByteArrayCoder.of().toString())
              .build();
      BadRecord.Failure failure =
          BadRecord.Failure.builder().setDescription(Messages.of(source, reject).text()).build();
      out.get(BadRecordRouter.BAD_RECORD_TAG)
          .output(BadRecord.builder().setRecord(record).setFailure(failure).build());
    }
  }
}
