package io.zferry.read;

import io.zferry.layout.Field;
import io.zferry.layout.Layout;
import io.zferry.layout.Overlays;
import io.zferry.layout.Table;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds the length of fixed records against the data, and finds a better one. */
public final class RecordLengthCheck {
  private static final int LONGEST_LRECL = 32_760;
  private static final int MOST_TRIALS = 8;

  private final FramingTrials trials;
  private final ReadPlan plan;
  private final Sample sample;
  private final int lrecl;
  private final RecordPeriod period;
  private final List<Field> fields;

  public RecordLengthCheck(FramingTrials trials) {
    this.trials = trials;
    plan = trials.plan();
    sample = trials.sample();
    lrecl = plan.lrecl();
    period = new RecordPeriod(sample, plan.options().encoding());
    fields = LayoutTraits.fields(plan.layout());
  }

  /** The length that the records really have, where the data contradicts the plan's. */
  public OptionalInt contradiction() throws IOException {
    OptionalInt padded = paddedLength(lrecl);
    if (padded.isPresent()) {
      return OptionalInt.of(reduced(period.at(padded.getAsInt())).length());
    }
    RecordPeriod.Fit own = period.at(lrecl);
    OptionalInt shorter = divisor(own);
    if (shorter.isPresent() || own.regularity() >= 0.5 || isProvedByNumbers()) {
      return shorter;
    }
    Optional<RecordPeriod.Fit> other =
        period
            .find(length -> length % lrecl != 0 && lrecl % length != 0)
            .filter(fit -> fit.regularity() > 2 * own.regularity());
    other = other.isPresent() ? other : multiple(own);
    return other.isEmpty() ? OptionalInt.empty() : refined(other.get());
  }

  /** The length at which a file that does not fit the plan's would be read right. */
  public OptionalInt suggestion() throws IOException {
    return refined(period.find().orElse(null));
  }

  /** The shortest length that decodes and agrees with the period, or else the period itself. */
  private OptionalInt refined(RecordPeriod.@Nullable Fit best) throws IOException {
    RecordPeriod.Fit found = best == null ? null : reduced(best);
    int tried = 0;
    long longest = Math.min(sample.size() / 2, LONGEST_LRECL);
    for (int length = plan.layout().length(); length <= longest && tried < MOST_TRIALS; length++) {
      boolean agrees =
          length != lrecl
              && sample.mayHold(length)
              && (found == null
                  || length % found.length() == 0
                  || found.length() % length == 0 && period.at(length).isTelling());
      if (agrees) {
        tried++;
        if (paddedLength(length).isEmpty()
            && trials.with(ReadOption.LRECL, Integer.toString(length)).of(Framing.FIXED).isClean()
            && (found == null
                || length <= found.length()
                || found.length() < plan.layout().length() / 2)) {
          return OptionalInt.of(length);
        }
      }
    }
    return found == null || found.length() == lrecl
        ? OptionalInt.empty()
        : OptionalInt.of(found.length());
  }

  private RecordPeriod.Fit reduced(RecordPeriod.Fit fit) {
    return period.reduced(fit, length -> length != lrecl && length > plan.layout().length() / 2);
  }

  private OptionalInt paddedLength(int length) {
    return fields.stream().allMatch(field -> LayoutTraits.takesAnyBytes(field.storage()))
        ? OptionalInt.empty()
        : Padding.paddedLength(
            sample, length, plan.options().encoding(), fields.size() > 1 ? 2 : 4);
  }

  /** Packed and zoned fields do not stay valid once they shift. */
  private boolean isProvedByNumbers() throws IOException {
    return fields.stream()
            .anyMatch(
                field -> !field.columns().isEmpty() && LayoutTraits.isValidated(field.storage()))
        && !hasOverlays()
        && trials.of(Framing.FIXED).rejectShare() < 0.25;
  }

  private boolean hasOverlays() {
    return plan.layout().layouts().flatMap(Layout::walk).anyMatch(Overlays.class::isInstance);
  }

  /**
   * Record types or values that take turns give a longer period too. So it counts only where the
   * layout's fields start at edges in the first of its records, and in no others.
   */
  private Optional<RecordPeriod.Fit> multiple(RecordPeriod.Fit own) {
    Optional<RecordPeriod.Fit> longer =
        period
            .find(length -> length % lrecl == 0 && length > lrecl)
            .map(this::reduced)
            .filter(
                fit ->
                    fit.records() >= RecordPeriod.ENOUGH_RECORDS
                        && fit.regularity() > 1.5 * own.regularity());
    if (longer.isEmpty() || hasOverlays()) {
      return Optional.empty();
    }
    int length = longer.get().length();
    byte[] bytes = sample.bytes();
    Map<Boolean, List<byte[]>> byTurn =
        IntStream.range(0, longer.get().records() * length / lrecl)
            .mapToObj(record -> record * lrecl)
            .collect(
                Collectors.partitioningBy(
                    start -> start % length == 0,
                    Collectors.mapping(
                        start -> Arrays.copyOfRange(bytes, start, start + lrecl),
                        Collectors.toList())));
    List<byte[]> first = byTurn.getOrDefault(true, List.of());
    List<byte[]> others = byTurn.getOrDefault(false, List.of());
    ByteKinds kinds = new ByteKinds(plan.options().encoding());
    int[] starts =
        fields.stream()
            .mapToInt(Field::offset)
            .filter(start -> start > 0 && kinds.shareWithEdge(first, start) > 0.9)
            .toArray();
    boolean misplaced =
        IntStream.of(starts).filter(start -> kinds.shareWithEdge(others, start) < 0.1).count()
            > starts.length / 2;
    return misplaced && !Arrays.equals(first.get(0), first.get(1)) ? longer : Optional.empty();
  }

  /** A length with which the data repeats inside each record, though the layout does not. */
  private OptionalInt divisor(RecordPeriod.Fit own) {
    if (own.records() < RecordPeriod.ENOUGH_RECORDS
        || hasOverlays()
        || plan.layout().layouts().flatMap(Layout::walk).anyMatch(Table.class::isInstance)) {
      return OptionalInt.empty();
    }
    Set<Integer> starts = fields.stream().map(Field::offset).collect(Collectors.toSet());
    Map<Integer, Integer> edges = own.steadyEdges();
    return IntStream.rangeClosed(2, lrecl / 2)
        .filter(length -> lrecl % length == 0)
        .filter(
            length ->
                edges.entrySet().stream()
                    .allMatch(
                        edge ->
                            edge.getValue().equals(edges.get((edge.getKey() + length) % lrecl))))
        .filter(
            length ->
                edges.keySet().stream()
                    .anyMatch(
                        column ->
                            column > 0
                                && column < length
                                && starts.contains(column)
                                && !starts.contains(column + length)))
        .findFirst();
  }
}
