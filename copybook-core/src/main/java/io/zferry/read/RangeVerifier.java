package io.zferry.read;

import static java.util.Objects.requireNonNull;

import io.zferry.framing.Boundary;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Puts the results of all ranges together. The first range of a source starts at its first byte,
 * and each later one counts only if it began exactly where the one before it stopped. So by
 * induction every record is read once, as a single reader would have read it. A range that guessed
 * wrong is read again from the right place.
 */
public final class RangeVerifier {
  private RangeVerifier() {}

  /** Reads a range again, from a boundary that is proved. */
  public interface Redo {
    RangeResult read(Range range, Boundary start) throws IOException;
  }

  /** A range that holds records, and how many of its source's records come before it. */
  public record ProvedRange(
      Range range, Boundary start, long earlierRecords, long bytes, int crc32c)
      implements Serializable {}

  /** One source, read whole. */
  public record ProvedSource(Source source, long bytes, int crc32c, long records)
      implements Serializable {}

  /** All the sources, read whole and within the reject limit. */
  public record Proved(List<ProvedSource> sources, List<ProvedRange> ranges, Counts counts)
      implements Serializable {}

  /**
   * Proves a run, or throws the first fault in input order.
   *
   * @param results one for each range, in any order
   */
  public static Proved of(
      ReadPlan plan, List<Source> sources, Collection<RangeResult> results, Redo redo)
      throws IOException {
    return of(plan, sources, results, redo, range -> {});
  }

  /** The same, with a listener that hears of each range whose start is verified, in order. */
  public static Proved of(
      ReadPlan plan,
      List<Source> sources,
      Collection<RangeResult> results,
      Redo redo,
      Consumer<ProvedRange> verified)
      throws IOException {
    Map<Integer, List<RangeResult>> bySource =
        results.stream()
            .sorted(Comparator.comparingInt(result -> result.range().index()))
            .collect(Collectors.groupingBy(result -> result.range().source()));
    RecordAccounting ledger = new RecordAccounting(plan, verified);
    for (int index = 0; index < sources.size(); index++) {
      Source source = sources.get(index);
      Checksums checksums = new Checksums(source.dataset());
      Boundary expected = Boundary.START;
      ledger.open(source);
      for (RangeResult guessed : bySource.getOrDefault(index, List.of())) {
        Range range = guessed.range();
        boolean holdsRecords = range.start() == 0 || expected.unit() < range.end();
        // A range inside its predecessor's last record gives only its checksum, which must be
        // whole.
        boolean sound =
            holdsRecords
                ? expected.equals(guessed.start())
                : guessed.bytes() == range.end() - range.start();
        RangeResult result = sound ? guessed : redo.read(range, expected);
        checksums.add(result);
        if (holdsRecords) {
          ledger.add(result, expected);
          expected = requireNonNull(result.end());
        }
      }
      ledger.close(checksums.finish(), checksums.bytes(), expected);
    }
    return ledger.finish();
  }
}
