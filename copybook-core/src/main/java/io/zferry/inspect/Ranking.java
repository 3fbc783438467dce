package io.zferry.inspect;

import io.zferry.files.FileStores;
import io.zferry.fit.Fit;
import io.zferry.fit.ItemNames;
import io.zferry.fit.LayoutFit;
import io.zferry.fit.SampledRecord;
import io.zferry.layout.CodePage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A library's copybooks in the order of their fit to a sample. */
final class Ranking {
  /** Every copybook is measured on a few records, and only the best on all. */
  private static final int FIRST_RECORDS = 16;

  private static final int FINALISTS = 40;
  private static final int SHOWN = 5;

  /** Another layout that needs under so many bits more for each record fits as well. */
  private static final double CLOSE_BITS = 1;

  record Entry(Candidate candidate, Cut cut, Fit fit) {}

  private final List<Entry> entries;

  Ranking(String dataset, List<Candidate> candidates, Cuts cuts, CodePage page) throws IOException {
    List<Entry> first = new ArrayList<>();
    for (Candidate candidate : candidates) {
      cuts.of(candidate).stream()
          .map(cut -> measured(candidate, cut, FIRST_RECORDS, page))
          .max(Comparator.comparingDouble(entry -> entry.fit.score()))
          .ifPresent(first::add);
    }
    // Among equals, a copybook's name may show that it is the dataset's own.
    Comparator<Entry> order =
        Comparator.comparingLong((Entry entry) -> -Math.round(entry.fit.score() * 1e9))
            .thenComparing(entry -> !isNamedIn(dataset, entry.candidate.copybook().name()))
            .thenComparing(entry -> !entry.candidate.record().isEmpty());
    entries =
        first.stream()
            .sorted(order)
            .limit(FINALISTS)
            .map(entry -> measured(entry.candidate, entry.cut, Integer.MAX_VALUE, page))
            .sorted(order)
            .toList();
  }

  static Entry measured(Candidate candidate, Cut cut, int records, CodePage page) {
    return new Entry(
        candidate,
        cut,
        new LayoutFit(candidate.layout(), page)
            .of(SampledRecord.spread(cut.records(), records), cut.hasOwnLengths()));
  }

  private static boolean isNamedIn(String dataset, String copybook) {
    return !Collections.disjoint(
        ItemNames.split(FileStores.nameOf(dataset)),
        ItemNames.split(FileStores.nameOf(copybook).replaceFirst("\\.[^.]*$", "")));
  }

  Optional<Entry> best() {
    return entries.stream().findFirst();
  }

  /** A copybook that describes the bytes in another way than the best, and fits as well. */
  Optional<Entry> rival() {
    Entry best = entries.get(0);
    double close = CLOSE_BITS * best.fit.records() / best.fit.textBits();
    return entries.stream()
        .filter(other -> best.fit.score() - other.fit.score() < close)
        .filter(other -> !other.candidate.hasSameBytes(best.candidate))
        .findFirst();
  }

  List<Inspection.Ranked> shown() {
    return entries.stream()
        .limit(SHOWN)
        .map(
            entry ->
                new Inspection.Ranked(
                    entry.candidate.name(),
                    entry.candidate.dataset().length(),
                    entry.fit,
                    entries.stream()
                        .takeWhile(earlier -> !earlier.equals(entry))
                        .filter(earlier -> earlier.candidate.hasSameBytes(entry.candidate))
                        .map(earlier -> earlier.candidate.name())
                        .findFirst()
                        .orElse("")))
        .toList();
  }
}
