package io.zferry.fit;

import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Overlays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How well each record of a sample fits each overlay of a set. */
public final class OverlayFits {
  /** For each record, an overlay must be this many bits ahead of the next to be beyond doubt. */
  private static final double CLEAR_BITS = 3;

  private final List<Item> overlays;
  private final float[][] bits;
  private final BitSet[] bad;
  private final float[] textBits;

  /**
   * The overlay that some records fit best.
   *
   * @param lead the bits for each record by which it is ahead of the next best
   * @param fitting the records that are valid under it, and fit no other better
   */
  public record Verdict(Item overlay, double lead, int records, int fitting, boolean sure) {}

  public OverlayFits(Layout layout, Overlays set, List<SampledRecord> records, CodePage page) {
    List<Item> all = set.items().stream().filter(overlay -> !overlay.columns().isEmpty()).toList();
    List<Item> groups = all.stream().filter(overlay -> !(overlay instanceof Field)).toList();
    // One long text field beside several groups is only the room that they share.
    overlays = groups.size() >= 2 ? groups : all;
    bits = new float[overlays.size()][records.size()];
    bad = new BitSet[overlays.size()];
    Arrays.setAll(bad, overlay -> new BitSet());
    textBits = new float[records.size()];
    LayoutFit fit = new LayoutFit(layout, page);
    for (int index = 0; index < records.size(); index++) {
      SampledRecord record = records.get(index);
      int end = Math.min(set.end(), record.length());
      textBits[index] = (float) TextCost.of(page).bits(record.bytes(), set.offset(), end);
      for (int overlay = 0; overlay < overlays.size(); overlay++) {
        LayoutFit.OverlayCost cost = fit.of(set, overlays.get(overlay), record);
        bits[overlay][index] = (float) cost.bits();
        bad[overlay].set(index, cost.bad());
      }
    }
  }

  public List<Item> overlays() {
    return overlays;
  }

  /** Whether some record is invalid under the first overlay, which a run then rejects. */
  public boolean rejectsWithoutRules() {
    return !bad[0].isEmpty();
  }

  /** The bits of some records under the overlay that suits them best. */
  double leastBits(BitSet records) {
    return IntStream.range(0, bits.length)
        .mapToDouble(overlay -> sum(bits[overlay], records))
        .min()
        .orElse(0);
  }

  private static double sum(float[] values, BitSet records) {
    return records.stream().mapToDouble(record -> values[record]).sum();
  }

  /**
   * Chooses an overlay for some records.
   *
   * @param hint the bits for each record that the names are worth in favour of an overlay
   */
  public Verdict choose(BitSet records, ToDoubleFunction<Item> hint) {
    int count = records.cardinality();
    double[] hints = overlays.stream().mapToDouble(hint).toArray();
    double[] means = new double[bits.length];
    Arrays.setAll(means, overlay -> sum(bits[overlay], records) / count - hints[overlay]);
    List<Integer> order =
        IntStream.range(0, means.length)
            .boxed()
            .sorted(Comparator.comparingDouble(overlay -> means[overlay]))
            .toList();
    int best = order.get(0);
    double lead = order.size() == 1 ? CLEAR_BITS : means[order.get(1)] - means[best];
    int fitting = (int) records.stream().filter(record -> fits(record, best, hints[best])).count();
    // Records of a type that the copybook lacks fit none, so the best may be worse than plain text.
    boolean explains = means[best] <= 1.05 * sum(textBits, records) / count + CLEAR_BITS;
    return new Verdict(
        overlays.get(best),
        lead,
        count,
        fitting,
        lead >= CLEAR_BITS && fitting >= 0.9 * count && explains);
  }

  private boolean fits(int record, int overlay, double hint) {
    double own = bits[overlay][record] - hint - CLEAR_BITS;
    return !bad[overlay].get(record) && Stream.of(bits).allMatch(other -> other[record] >= own);
  }
}
