package io.zferry.pipelines.bulk;

import io.zferry.error.ZferryException;
import io.zferry.read.Range;
import io.zferry.read.RangeResult;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * The bulk path from datasets to files. Ranges are decoded and written in parallel, and rows never
 * become elements. The output has one element for each conversion: its index, and what its ranges
 * wrote. {@link VerifiedOutput} takes it from there.
 */
public final class WriteRanges
    extends PTransform<PBegin, PCollection<KV<Integer, Iterable<WrittenRange>>>> {
  static final LongAdder BYTES_READ = new LongAdder();

  private static final long serialVersionUID = 1L;

  private final List<Conversion> conversions;

  private WriteRanges(List<Conversion> conversions) {
    this.conversions = List.copyOf(conversions);
  }

  public static WriteRanges of(List<Conversion> conversions) {
    return new WriteRanges(conversions);
  }

  /**
   * The bytes read so far in this process, for a progress bar. Metrics move only range by range.
   */
  public static long bytesReadHere() {
    return BYTES_READ.sum();
  }

  private record Task(int conversion, List<Range> ranges) implements Serializable {}

  @Override
  public PCollection<KV<Integer, Iterable<WrittenRange>>> expand(PBegin input) {
    // Too many ranges are refused now, and not by a worker.
    conversions.forEach(Conversion::tasks);
    return input.apply(
        new ParallelTasks<>("Decode", Task.class, this::tasks, WrittenRange.class, this::decode));
  }

  private List<Task> tasks() {
    List<Task> tasks = new ArrayList<>();
    for (int conversion = 0; conversion < conversions.size(); conversion++) {
      for (List<Range> ranges : conversions.get(conversion).tasks()) {
        tasks.add(new Task(conversion, ranges));
      }
    }
    return tasks;
  }

  private void decode(Task task, BiConsumer<Integer, WrittenRange> results) {
    Conversion conversion = conversions.get(task.conversion());
    List<WrittenRange> written;
    try {
      written = RangeWriter.write(conversion, task.ranges(), null);
      written.forEach(
          range -> Metrics.counter(WriteRanges.class, "bytesRead").inc(range.result().bytes()));
    } catch (IOException | UncheckedIOException | ZferryException failed) {
      // The commit tries once more and words the failure, and other conversions go on.
      long now = System.currentTimeMillis();
      written =
          task.ranges().stream()
              .map(range -> new WrittenRange(RangeResult.unread(range), Map.of(), null, now))
              .toList();
    }
    written.forEach(range -> results.accept(task.conversion(), range));
  }
}
