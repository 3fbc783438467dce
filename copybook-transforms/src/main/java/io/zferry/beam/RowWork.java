package io.zferry.beam;

import io.zferry.batch.Flattener;
import io.zferry.read.Range;
import io.zferry.read.ReadPlan;
import io.zferry.read.Source;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;

/** How the making of rows is cut up for a runner. */
enum RowWork {
  /**
   * The DirectRunner takes a range of every run before it hands any rows on, and keeps them all on
   * the heap. So it gets a few runs for each core, of ranges whose rows die young.
   */
  IN_ONE_PROCESS,
  /** Other runners hand each row on at once, and want work that they can share out. */
  ON_WORKERS;

  private static final long LEAST_RANGE_BYTES = 1L << 20;
  private static final long MOST_RANGE_BYTES = 4L << 20;

  /** As objects, these take about 16 MB. */
  private static final int VALUES_IN_A_RANGE = 1 << 18;

  /** The DirectRunner copies a whole run after each range, so ranges grow before they get many. */
  private static final int SMALL_RANGES = 1024;

  /** With fewer, no work waits in its queue, and its scheduler spins on a core. */
  private static final int RUNS_FOR_EACH_CORE = 4;

  private static final int RANGES_IN_A_RUN = 32;
  private static final int RANGES_IN_A_SPLIT = 4;

  static RowWork of(PipelineOptions options) {
    return ShardCount.isDirect(options) ? IN_ONE_PROCESS : ON_WORKERS;
  }

  /** A range is the least that a runner can hand to another worker. */
  long rangeBytes(ReadPlan plan, List<Source> sources) {
    if (this == ON_WORKERS) {
      return MOST_RANGE_BYTES;
    }
    double valueBytes = plan.layout().length() / Flattener.width(plan.schemas().get(0).columns());
    long wanted =
        Math.max((long) (VALUES_IN_A_RANGE * valueBytes), Range.knownBytes(sources) / SMALL_RANGES);
    return Math.max(LEAST_RANGE_BYTES, Math.min(MOST_RANGE_BYTES, wanted));
  }

  /** How many keys the ranges are spread over. */
  int lanes() {
    return this == ON_WORKERS
        ? Integer.MAX_VALUE
        : RUNS_FOR_EACH_CORE * Runtime.getRuntime().availableProcessors();
  }

  int rangesInRun(int ranges) {
    return this == ON_WORKERS ? RANGES_IN_A_RUN : ranges / lanes() + 1;
  }

  int rangesInSplit() {
    return this == ON_WORKERS ? RANGES_IN_A_SPLIT : Integer.MAX_VALUE;
  }
}
