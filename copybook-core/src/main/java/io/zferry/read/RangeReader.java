package io.zferry.read;

import io.zferry.decode.Reject;
import io.zferry.framing.Boundary;
import io.zferry.framing.Framer;
import io.zferry.framing.FramingException;
import io.zferry.framing.Window;
import io.zferry.layout.DatasetLayout;
import io.zferry.masking.Masked;
import io.zferry.options.Framing;
import io.zferry.options.RejectLimit;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one range of a source into a sink. Bad bytes end up in the result, not in an exception. */
public final class RangeReader {
  /** How far before its range a reader starts to look for the chain of descriptors. */
  private static final int RUN_UP = 1 << 13;

  private static final int READ_SIZE = 1 << 18;

  private final ReadPlan plan;
  private final DatasetLayout layout;
  private final Source source;
  private final Range range;
  private final RowSink sink;
  private final Batcher batcher;
  private final @Nullable Padding padding;
  private final boolean hasTrailer;
  private final boolean needsAscii;
  private final @Nullable LinePositions positions;
  private final long wanted;
  private final long mostRejects;
  private final Map<Integer, BigDecimal> figures = new TreeMap<>();
  private long records;
  private long controls;
  private long reported;
  private @Nullable Reject fault;

  private RangeReader(ReadPlan plan, Source source, Range range, RowSink sink) {
    this.plan = plan;
    this.source = source;
    this.range = range;
    this.sink = sink;
    layout = plan.layout(source.framing());
    batcher = new Batcher(plan, source.framing(), source.name(), sink);
    hasTrailer = layout.trailer().records() > 0;
    padding = Padding.of(plan, source);
    needsAscii = PositionCheck.isUnsettled(plan, source.framing());
    positions =
        plan.guessesPositions() && source.framing() == Framing.LINES
            ? new LinePositions(plan)
            : null;
    wanted = sink.wantedRecords();
    RejectLimit limit = plan.options().maxRejects();
    mostRejects =
        limit.percent() && limit.amount().signum() > 0 ? Long.MAX_VALUE : limit.allowed(0);
  }

  /**
   * Reads a range.
   *
   * @param known the boundary to start from, or null to look for the first one in the range
   */
  public static RangeResult read(
      ReadPlan plan,
      Source source,
      Range range,
      @Nullable Boundary known,
      Opener opener,
      RowSink sink)
      throws IOException {
    return new RangeReader(plan, source, range, sink)
        .read(range.start() == 0 ? Boundary.START : known, opener);
  }

  private RangeResult read(@Nullable Boundary known, Opener opener) throws IOException {
    long size = range.end() - range.start();
    long wantedRunUp = Math.min(READ_SIZE, Math.max(RUN_UP, 4L * plan.lrecl()));
    long runUp =
        known != null
            ? 0
            : Math.min(Math.min(wantedRunUp, size), range.start() - range.partStart());
    try (InputStream in = source.dataset().open(range.start() - runUp, opener)) {
      int readSize = (int) Math.min(READ_SIZE, size + 2 * RUN_UP);
      Window window = new Window(in, range.start() - runUp, readSize, range.start(), range.end());
      Framer framer = plan.framer(source.framing(), window);
      Boundary start = known;
      Boundary end = null;
      try {
        if (known != null) {
          framer.resume(known);
          end = readRecords(framer, false, window);
        } else {
          start = findStart(framer);
          end = start == null ? null : readRecords(framer, !layout.carries().isEmpty(), window);
        }
      } catch (FramingException broken) {
        batcher.flush();
        fault = Reject.whole(records + 1, broken.offset(), batcher.privateFields().hide(broken));
      }
      if (start == null || end != null) {
        window.skipTo(range.end());
        sink.progress(window.checkedBytes() - reported);
      }
      return new RangeResult(
          range,
          start,
          end,
          fault,
          batcher.counts(records, controls, figures),
          window.checkedBytes(),
          window.crc32c());
    }
  }

  /** Finds the first boundary. With carried keys it is before a parent, which is then current. */
  private @Nullable Boundary findStart(Framer framer) throws IOException {
    if (!Framer.canSplit(source.framing())) {
      return null;
    }
    if (range.start() > range.partStart()) {
      framer.seek(range.start(), range.end());
    }
    while (framer.unit() < range.end()) {
      Boundary before = framer.boundary();
      if (layout.carries().isEmpty()) {
        return before;
      }
      if (!framer.next()) {
        return null;
      }
      if (batcher.standsAlone(framer)) {
        return before;
      }
    }
    return null;
  }

  /** Returns the boundary after the range's last record, or null if it stopped before that. */
  private @Nullable Boundary readRecords(Framer framer, boolean hasCurrent, Window window)
      throws IOException {
    int headers = range.start() == 0 ? layout.header().records() : 0;
    for (int i = 0; i < headers && fault == null && framer.next(); i++) {
      control(true, framer);
    }
    boolean going = fault == null && (!hasCurrent || take(framer, window));
    long rangeEnd = range.end();
    while (going && framer.unit() < rangeEnd && framer.next()) {
      going = take(framer, window);
    }
    Boundary end = framer.boundary();
    // The children of the range's last parent are its own.
    while (going && !layout.carries().isEmpty() && framer.next() && !batcher.standsAlone(framer)) {
      going = take(framer, window);
      end = framer.boundary();
    }
    return flush(window) && going ? end : null;
  }

  /** Takes the framer's record, and says whether to go on. */
  private boolean take(Framer framer, Window window) throws IOException {
    if (hasTrailer && framer.isLast()) {
      control(false, framer);
      return fault == null;
    }
    if (records - controls >= wanted) {
      return false;
    }
    if (padding != null) {
      padding.refuseRun(framer);
    }
    if (needsAscii) {
      PositionCheck.requireAscii(framer);
    }
    if (positions != null) {
      positions.check(framer);
    }
    Masked masked = framer.masked();
    if (masked != null) {
      batcher.privateFields().expect(masked);
    }
    return !batcher.add(framer.data(), framer.start(), framer.length(), ++records, framer.offset())
        || flush(window);
  }

  private void control(boolean header, Framer framer) {
    byte[] record =
        Arrays.copyOfRange(framer.data(), framer.start(), framer.start() + framer.length());
    controls++;
    fault =
        ControlRecordChecks.read(
            layout,
            header,
            plan.rules(source.framing()),
            record,
            ++records,
            framer.offset(),
            figures);
    if (fault != null) {
      fault = batcher.privateFields().hide(fault, true);
    }
  }

  private boolean flush(Window window) throws IOException {
    batcher.flush();
    sink.progress(window.checkedBytes() - reported);
    reported = window.checkedBytes();
    return batcher.rejects() <= mostRejects;
  }
}
