package io.zferry.read;

import io.zferry.framing.Framer;
import io.zferry.framing.FramingException;
import io.zferry.layout.DatasetLayout;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.overrides.LengthField;
import java.io.IOException;

/**
 * How a sample reads under one framing.
 *
 * @param holds whether the framing fits all of the sample
 * @param filled the records that are not empty
 * @param decoded the data records that were decoded, and of them {@code rejected} were bad
 * @param even whether every record has the length of a fixed one
 * @param cuts a hash of where the records lie
 */
public record FramingTrial(
    Framing framing,
    boolean holds,
    int filled,
    int decoded,
    int rejected,
    boolean even,
    long cuts) {
  private static final int MOST_DECODED = 200;

  static FramingTrial of(ReadPlan plan, Sample sample, Framing framing) throws IOException {
    Framer framer = sample.framer(plan, framing);
    Batcher batcher = null;
    DatasetLayout layout = plan.layout();
    int empty = plan.options().has(ReadOption.KEEP_RDW) ? LengthField.RDW : 0;
    int lrecl = plan.lrecl();
    int records = 0;
    int filled = 0;
    int decoded = 0;
    long cuts = 0;
    boolean even = true;
    boolean holds = true;
    try {
      while (framer.next()) {
        // The sample's last record may be cut off, or be a trailer.
        boolean doubtful = framer.isLast() && (!sample.whole() || layout.trailer().records() > 0);
        filled += framer.length() > empty ? 1 : 0;
        if (records++ >= layout.header().records() && !doubtful && decoded < MOST_DECODED) {
          even &= framer.length() == lrecl;
          cuts = cuts * 31 + framer.offset();
          batcher =
              batcher == null
                  ? new Batcher(
                      plan.with(ReadOption.ALL_OVERLAYS, "true"), framing, "", RowSink.NONE)
                  : batcher;
          if (batcher.add(
              framer.data(), framer.start(), framer.length(), ++decoded, framer.offset())) {
            batcher.flush();
          }
        }
      }
    } catch (FramingException broken) {
      holds =
          !sample.whole()
              && (broken.isCutShort() || framing == Framing.NONE)
              && broken.offset() > sample.bytes().length / 2;
    }
    if (batcher != null) {
      batcher.flush();
    }
    if (framing == Framing.FIXED && sample.size() != Part.UNKNOWN_SIZE) {
      holds = sample.size() % lrecl == 0;
    }
    return new FramingTrial(
        framing, holds, filled, decoded, batcher == null ? 0 : (int) batcher.rejects(), even, cuts);
  }

  public boolean isClean() {
    return holds && rejected == 0;
  }

  public double rejectShare() {
    return decoded == 0 ? 0 : (double) rejected / decoded;
  }

  /** The records that are not empty and decode, at least. */
  public int good() {
    return Math.min(filled, decoded) - rejected;
  }
}
