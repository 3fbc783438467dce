package io.zferry.read;

import static java.util.Objects.requireNonNull;

import io.zferry.decode.Reject;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.framing.Boundary;
import io.zferry.options.RejectLimit;
import io.zferry.read.RangeVerifier.Proved;
import io.zferry.read.RangeVerifier.ProvedRange;
import io.zferry.read.RangeVerifier.ProvedSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds up proved ranges in input order, and decides whether the run fails. */
final class RecordAccounting {
  private final ReadPlan plan;
  private final RejectLimit limit;
  private final Consumer<ProvedRange> verified;
  private final List<ProvedSource> sources = new ArrayList<>();
  private final List<ProvedRange> ranges = new ArrayList<>();
  private Counts closed;
  private Counts open = Counts.NONE;
  private @Nullable Source source;
  private @Nullable Message firstReject;

  RecordAccounting(ReadPlan plan, Consumer<ProvedRange> verified) {
    this.verified = verified;
    this.plan = plan;
    limit = plan.options().maxRejects();
    closed = Counts.zero(plan);
  }

  void open(Source next) {
    source = next;
    open = Counts.NONE;
  }

  void add(RangeResult result, Boundary start) {
    long earlier = open.records();
    ranges.add(new ProvedRange(result.range(), start, earlier, result.bytes(), result.crc32c()));
    verified.accept(ranges.get(ranges.size() - 1));
    open = open.plus(result.counts());
    Reject reject = open.firstReject();
    if (firstReject == null && reject != null) {
      firstReject = Messages.of(requireNonNull(source), reject);
    }
    long rejects = closed.rejects() + open.rejects();
    if (!limit.percent() && rejects > limit.allowed(0)
        || result.end() == null && result.fault() == null) {
      throw Messages.tooManyRejects(requireNonNull(firstReject), limit, "");
    }
    Reject fault = result.fault();
    if (fault != null) {
      throw ZferryException.data(Messages.of(requireNonNull(source), fault.after(earlier)));
    }
  }

  void close(int crc32c, long bytes, Boundary end) {
    Source current = requireNonNull(source);
    if (end.blockEnd() > bytes) {
      throw ZferryException.data(
          current.name()
              + " ends inside the block of "
              + (end.blockEnd() - end.unit())
              + " bytes at byte "
              + end.unit()
              + ".");
    }
    Long sent = current.dataset().records();
    if (sent != null && sent != open.records()) {
      throw ZferryException.data(
          current.name()
              + " was sent with "
              + sent
              + " records, but "
              + open.records()
              + " were read.");
    }
    ControlRecordChecks.check(plan.layout(current.framing()), current.name(), open);
    sources.add(new ProvedSource(current, bytes, crc32c, open.records()));
    closed = closed.plus(open);
  }

  Proved finish() {
    if (closed.rejects() > limit.allowed(closed.dataRecords())) {
      throw Messages.tooManyRejects(
          requireNonNull(firstReject),
          limit,
          closed.rejects() + " of " + closed.dataRecords() + " ");
    }
    if (closed.dataRecords() != closed.rows() + closed.rejects() + closed.shaped().filtered()) {
      throw ZferryException.data(
          "the run does not reconcile: "
              + closed.dataRecords()
              + " records were read, but "
              + closed.rows()
              + " were written, "
              + closed.shaped().filtered()
              + " filtered and "
              + closed.rejects()
              + " rejected.");
    }
    return new Proved(sources, ranges, closed);
  }
}
