package io.zferry.beam;

import io.zferry.framing.Boundary;
import io.zferry.read.Opener;
import io.zferry.read.Range;
import io.zferry.read.RangeReader;
import io.zferry.read.RangeResult;
import io.zferry.read.RangeVerifier;
import io.zferry.read.RangeVerifier.ProvedRange;
import io.zferry.read.ReadPlan;
import io.zferry.read.RowSink;
import io.zferry.read.Source;
import io.zferry.stats.ColumnTotals;
import io.zferry.stats.StatsCollector;
import io.zferry.stats.TableTotals;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.vendor.guava.v32_1_2_jre.com.google.common.collect.Lists;
import org.jspecify.annotations.Nullable;

/**
 * Reads the input once without making rows, and gives runs of ranges whose boundaries are proved.
 * Rows cannot be taken back, and making them costs many times what this pass does.
 */
final class VerifyRanges extends PTransform<PBegin, PCollection<VerifyRanges.Run>> {
  private static final long serialVersionUID = 1L;

  private final ReadPlan plan;
  private final List<Source> sources;
  private final RowWork work;

  /** Ranges that follow each other. */
  record Run(List<ProvedRange> ranges) implements Serializable {}

  VerifyRanges(ReadPlan plan, List<Source> sources, RowWork work) {
    this.plan = plan;
    this.sources = sources;
    this.work = work;
  }

  @Override
  public PCollection<Run> expand(PBegin input) {
    PCollection<Run> runs =
        input
            .apply(Impulse.create())
            .apply("Split", ParDo.of(new Split()))
            .setCoder(SerializableCoder.of(Range.class))
            .apply("Spread", Reshuffle.<Range>viaRandomKey().withNumBuckets(work.lanes()))
            .apply("Survey", ParDo.of(new Survey()))
            .setCoder(KvCoder.of(VarIntCoder.of(), SerializableCoder.of(RangeResult.class)))
            .apply("Gather", GroupByKey.create())
            .apply("Prove", ParDo.of(new Prove()))
            .setCoder(SerializableCoder.of(Run.class));
    return work == RowWork.IN_ONE_PROCESS ? runs : runs.apply("Deal", Reshuffle.viaRandomKey());
  }

  private RangeResult survey(Range range, @Nullable Boundary known) throws IOException {
    return RangeReader.read(
        plan, sources.get(range.source()), range, known, Opener.FILES, RowSink.NONE);
  }

  /**
   * The proof wants only the count of rows, and the columns' totals would be most of the shuffle.
   */
  private static RangeResult withColumns(RangeResult result, List<ColumnTotals> columns) {
    return result.withTables(List.of(new TableTotals(result.counts().rows(), columns)));
  }

  private final class Split extends DoFn<byte[], Range> {
    private static final long serialVersionUID = 1L;

    @ProcessElement
    public void split(OutputReceiver<Range> out) {
      Range.split(sources, plan, work.rangeBytes(plan, sources)).forEach(out::output);
    }
  }

  private final class Survey extends DoFn<Range, KV<Integer, RangeResult>> {
    private static final long serialVersionUID = 1L;

    @ProcessElement
    public void read(@Element Range range, OutputReceiver<KV<Integer, RangeResult>> out)
        throws IOException {
      out.output(KV.of(0, withColumns(survey(range, null), List.of())));
    }
  }

  private final class Prove extends DoFn<KV<Integer, Iterable<RangeResult>>, Run> {
    private static final long serialVersionUID = 1L;

    @ProcessElement
    public void prove(@Element KV<Integer, Iterable<RangeResult>> all, OutputReceiver<Run> out)
        throws IOException {
      List<RangeResult> results = new ArrayList<>();
      List<ColumnTotals> zeros = new StatsCollector(plan.schemas().get(0)).totals().columns();
      all.getValue().forEach(result -> results.add(withColumns(result, zeros)));
      List<ProvedRange> ranges =
          RangeVerifier.of(plan, sources, results, VerifyRanges.this::survey).ranges();
      for (List<ProvedRange> run : Lists.partition(ranges, work.rangesInRun(ranges.size()))) {
        out.output(new Run(List.copyOf(run)));
      }
    }
  }
}
