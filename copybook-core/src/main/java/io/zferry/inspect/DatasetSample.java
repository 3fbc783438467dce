package io.zferry.inspect;

import io.zferry.error.Message;
import io.zferry.fit.SampledRecord;
import io.zferry.framing.Framer;
import io.zferry.framing.FramingException;
import io.zferry.framing.Window;
import io.zferry.options.Framing;
import io.zferry.read.Dataset;
import io.zferry.read.Opener;
import io.zferry.read.Part;
import io.zferry.read.ReadPlan;
import io.zferry.read.Sample;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Records from a dataset: all of a small one, and of a large one those at its start, at some places
 * in its middle and at its end.
 *
 * @param hasLast whether the last record is the dataset's last
 * @param damage why the records stop before the file does, or nothing
 */
record DatasetSample(List<SampledRecord> records, boolean whole, boolean hasLast, Message damage) {
  static final int HEAD_BYTES = 4 << 20;

  private static final int HEAD_RECORDS = 50_000;
  private static final int SLICES = 32;
  private static final int SLICE_BYTES = 1 << 16;
  private static final int SLICE_RECORDS = 500;

  /** A reader finds its way into variable records from this far before its slice. */
  private static final int RUN_UP = 1 << 17;

  static DatasetSample of(
      Dataset dataset, Sample head, ReadPlan plan, Framing framing, Opener opener)
      throws IOException {
    List<SampledRecord> records = new ArrayList<>();
    Framer framer =
        plan.framer(
            framing, new Window(new ByteArrayInputStream(head.bytes()), 0, SLICE_BYTES, 0, 0));
    try {
      while (records.size() < HEAD_RECORDS && framer.next()) {
        records.add(SampledRecord.of(framer.data(), framer.start(), framer.length()));
      }
      if (head.whole() && records.size() < HEAD_RECORDS) {
        return new DatasetSample(records, true, true, Message.EMPTY);
      }
    } catch (FramingException broken) {
      if (head.whole() || !broken.isCutShort() && framing != Framing.NONE) {
        return new DatasetSample(
            records,
            false,
            false,
            Message.of(
                "The file is damaged at byte %d, after %s: %s",
                broken.offset(),
                Suggestion.count(records.size(), "record"),
                broken.reasonWithoutData().message()));
      }
    }
    // The last line of the head may be a part of one.
    if (!records.isEmpty()) {
      records.remove(records.size() - 1);
    }
    boolean hasLast = false;
    if (head.size() != Part.UNKNOWN_SIZE && Framer.canSplit(framing)) {
      long start = framer.offset();
      long size = head.size();
      long width = Math.max(SLICE_BYTES, 2L * plan.lrecl());
      long last = Math.max(start, size - width);
      long step = Math.max(width, (last - start) / SLICES);
      for (long from = start + step; from + width <= last; from += step) {
        slice(dataset, plan, framing, opener, from, from + width).stream()
            .limit(SLICE_RECORDS)
            .forEach(records::add);
      }
      List<SampledRecord> tail = slice(dataset, plan, framing, opener, last, size);
      records.addAll(tail.subList(Math.max(0, tail.size() - SLICE_RECORDS), tail.size()));
      hasLast = !tail.isEmpty();
    }
    return new DatasetSample(records, false, hasLast, Message.EMPTY);
  }

  /** The records that start in a range, or none if the reader does not find its way into it. */
  private static List<SampledRecord> slice(
      Dataset dataset, ReadPlan plan, Framing framing, Opener opener, long from, long to)
      throws IOException {
    long opened = Math.max(0, from - RUN_UP);
    List<SampledRecord> records = new ArrayList<>();
    try (InputStream in = dataset.open(opened, opener)) {
      Framer framer = plan.framer(framing, new Window(in, opened, SLICE_BYTES, 0, 0));
      framer.seek(from, to);
      while (framer.unit() < to && framer.next()) {
        records.add(SampledRecord.of(framer.data(), framer.start(), framer.length()));
      }
      return records;
    } catch (FramingException lost) {
      return List.of();
    }
  }
}
