package io.zferry.read;

import io.zferry.batch.StructColumn;
import io.zferry.decode.RecordDecoder;
import io.zferry.decode.Reject;
import io.zferry.decode.Router;
import io.zferry.delimited.DelimitedRecords;
import io.zferry.error.Reason;
import io.zferry.framing.Framer;
import io.zferry.layout.CodePage;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.DelimitedFormat;
import io.zferry.options.Framing;
import io.zferry.shape.Shaper;
import io.zferry.stats.StatsCollector;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes data records one by one, and hands on batches of rows and the rejects. */
final class Batcher {
  private static final int MOST_ROWS = 1024;

  /** With this much input a batch and its columns stay in a core's own cache. */
  private static final int MOST_BYTES = 1 << 19;

  /** But a wide layout needs this many rows to make each column's call worth while. */
  private static final int LEAST_ROWS = 256;

  private static final int MOST_WIDE_BYTES = 1 << 22;

  private final RowSink sink;
  private final Router router;
  private final CarriedKeys keys;
  private final boolean carries;
  private final RecordDecoder[] decoders;
  private final Shaper shaper;
  private final List<StatsCollector> tallies;
  private final ControlSums sums;
  private final PrivateFields privateFields;
  private final Set<Long> unmasked = new HashSet<>();
  private final @Nullable DelimitedRecords delimited;
  private final int mostBytes;
  private final List<Reject> pending = new ArrayList<>();
  private int bytes;
  private long rejects;
  private @Nullable Reject firstReject;

  Batcher(ReadPlan plan, Framing framing, String file, RowSink sink) {
    this.sink = sink;
    DatasetLayout layout = plan.layout(framing);
    CodePage page = plan.options().encoding();
    router = new Router(layout.routes(), page);
    keys = new CarriedKeys(layout.carries(), page);
    carries = !layout.carries().isEmpty();
    decoders =
        layout.tables().stream()
            .map(table -> new RecordDecoder(table, plan.rules(framing), file))
            .toArray(RecordDecoder[]::new);
    shaper = new Shaper(layout, plan.options());
    tallies = shaper.tables().stream().map(table -> new StatsCollector(table.schema())).toList();
    sums = new ControlSums(layout);
    privateFields = new PrivateFields(plan, framing);
    DelimitedFormat format = plan.layout().delimited();
    delimited = format == null ? null : new DelimitedRecords(format, page, plan.isPadded(framing));
    long wanted = Math.max(MOST_BYTES, (long) LEAST_ROWS * layout.length()) * decoders.length;
    mostBytes =
        sink.wantsOneOrder() && decoders.length > 1 ? 0 : (int) Math.min(MOST_WIDE_BYTES, wanted);
  }

  /** Whether reading can start at a record with nothing known of those before it. */
  boolean standsAlone(Framer record) {
    return !carries
        || keys.isOutermost(router.route(record.data(), record.start(), record.length()));
  }

  /** Adds a record, and says whether it is time to {@link #flush}. */
  boolean add(byte[] data, int start, int length, long number, long offset) {
    if (delimited == null) {
      return addRecord(data, start, length, number, offset);
    }
    Reject bad = delimited.convert(data, start, length, number, offset);
    return bad == null
        ? addRecord(delimited.record(), 0, delimited.length(), number, offset)
        : addReject(bad, length);
  }

  private boolean addReject(Reject reject, int length) {
    pending.add(reject);
    bytes += length;
    return pending.size() >= MOST_ROWS || bytes >= mostBytes;
  }

  private boolean addRecord(byte[] data, int start, int length, long number, long offset) {
    int table = router.route(data, start, length);
    Reason refusal = privateFields.replace(data, start, length);
    if (refusal != null) {
      unmasked.add(number);
    }
    if (carries) {
      keys.see(
          refusal != null && keys.isParent(table) ? Router.NO_TABLE : table, data, start, length);
    }
    if (table == Router.NO_TABLE) {
      return addReject(router.reject(number, offset), length);
    }
    RecordDecoder decoder = decoders[table];
    int before = decoder.bytes();
    decoder.add(keys.bytes(), data, start, length, number, offset);
    if (refusal != null) {
      decoder.refuse(refusal);
    }
    bytes += decoder.bytes() - before;
    return decoder.size() >= MOST_ROWS || bytes >= mostBytes;
  }

  void flush() throws IOException {
    List<StructColumn> batches = new ArrayList<>();
    for (RecordDecoder decoder : decoders) {
      batches.add(
          decoder.size() == 0 ? new StructColumn(List.of(), 0) : decoder.decode(pending::add));
    }
    pending.sort(Comparator.comparingLong(Reject::record));
    for (Reject found : pending) {
      boolean refused = unmasked.remove(found.record());
      // The fields of a delimited record have no positions, so none of it can be masked.
      Reject reject =
          delimited == null
              ? privateFields.hide(found, refused)
              : privateFields.hide(delimited.original(found), true);
      firstReject = firstReject == null ? reject : firstReject;
      rejects++;
      sink.reject(reject);
    }
    pending.clear();
    if (delimited != null) {
      delimited.clear();
    }
    bytes = 0;
    for (int table = 0; table < decoders.length; table++) {
      StructColumn rows = batches.get(table);
      if (rows.size() > 0) {
        sums.add(table, rows);
        shaper.shape(table, rows, this::output);
      }
    }
  }

  private void output(int table, StructColumn rows) throws IOException {
    tallies.get(table).add(rows);
    sink.rows(table, rows);
  }

  PrivateFields privateFields() {
    return privateFields;
  }

  long rejects() {
    return rejects;
  }

  Counts counts(long records, long controls, Map<Integer, BigDecimal> figures) {
    return new Counts(
        records,
        controls,
        rejects,
        firstReject,
        tallies.stream().map(StatsCollector::totals).toList(),
        figures,
        sums.sums(),
        Stream.of(decoders)
            .map(RecordDecoder::undecoded)
            .reduce(Map.of(), (one, other) -> Counts.add(one, other, Long::sum)),
        shaper.counts());
  }
}
