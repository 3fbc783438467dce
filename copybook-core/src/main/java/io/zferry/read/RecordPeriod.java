package io.zferry.read;

import io.zferry.layout.CodePage;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Finds the length of fixed records from their bytes alone. An edge is a change from one kind of
 * byte to another, such as from a space to a digit. Cut at the right length, the records have the
 * same edges in the same columns, where fields start. Cut at any other, the edges drift.
 */
public final class RecordPeriod {
  private static final int MOST_RECORDS = 48;

  /** With fewer records, chance lines up some edges. */
  static final int LEAST_RECORDS = 4;

  static final int ENOUGH_RECORDS = 8;

  private static final int LONGEST_LRECL = 32_760;

  /** Where the size rules no length out, trying longer ones would cost too much. */
  private static final int LONGEST_OF_UNKNOWN_SIZE = 4096;

  /** A multiple of the right length fits as well as it does, or by chance a little better. */
  private static final double NEARLY = 0.8;

  private static final int ECHO_BYTES = 1 << 18;
  private static final int ECHO_EDGES = 3000;
  private static final int LEAST_ECHO = 4;

  private final Sample sample;
  private final byte[] bytes;
  private final ByteKinds kinds;

  /**
   * How the sample looks when it is cut at one length.
   *
   * @param steadyEdges by column, the edge that four records in five have there
   * @param regularity the share of all edges that are steady
   */
  public record Fit(
      int length, int records, NavigableMap<Integer, Integer> steadyEdges, double regularity) {
    /** Whether this is more than chance. */
    public boolean isTelling() {
      return records >= ENOUGH_RECORDS
          ? regularity >= (records < 2 * ENOUGH_RECORDS ? 0.25 : 0.15)
          : regularity >= 0.5 && steadyEdges.size() >= 2;
    }
  }

  /** Only the page's family matters, ASCII or EBCDIC. */
  public RecordPeriod(Sample sample, CodePage page) {
    this.sample = sample;
    bytes = sample.bytes();
    kinds = new ByteKinds(page);
  }

  /** The record length that the data shows, if it shows one. */
  public Optional<Fit> find() {
    return find(length -> true);
  }

  /** The same, among some lengths. */
  public Optional<Fit> find(IntPredicate allowed) {
    int longest = sample.size() == Part.UNKNOWN_SIZE ? LONGEST_OF_UNKNOWN_SIZE : LONGEST_LRECL;
    List<Fit> fits =
        IntStream.rangeClosed(2, Math.min(longest, bytes.length / LEAST_RECORDS))
            .filter(sample::mayHold)
            .filter(allowed)
            .mapToObj(this::at)
            .filter(Fit::isTelling)
            .toList();
    double best = fits.stream().mapToDouble(Fit::regularity).max().orElse(0);
    return fits.stream().filter(fit -> fit.regularity >= NEARLY * best).findFirst();
  }

  /**
   * Values that take turns make a multiple of the length fit better than the length itself. This is
   * the shortest allowed divisor that still fits.
   */
  public Fit reduced(Fit fit, IntPredicate allowed) {
    return IntStream.rangeClosed(2, fit.length / 2)
        .filter(length -> fit.length % length == 0)
        .filter(allowed)
        .mapToObj(this::at)
        .filter(part -> part.isTelling() && part.regularity >= 0.25 * fit.regularity)
        .findFirst()
        .orElse(fit);
  }

  /**
   * The length after which edges come again far more often than after others. Records of several
   * types have few edges that most of them share, and so no telling fit, but they have this.
   */
  public Optional<Fit> echo() {
    int[] edges =
        IntStream.range(1, Math.min(bytes.length / 2, ECHO_BYTES))
            .filter(at -> edge(at) != ByteKinds.NO_EDGE)
            .limit(ECHO_EDGES)
            .toArray();
    int longest = Math.min(LONGEST_OF_UNKNOWN_SIZE, bytes.length / ENOUGH_RECORDS);
    double[] echoes = new double[longest + 1];
    int best = 0;
    for (int length = LEAST_ECHO; length <= longest; length++) {
      for (int at : edges) {
        echoes[length] += edge(at) == edge(at + length) ? 1 : 0;
      }
      best = sample.mayHold(length) && echoes[length] > echoes[best] ? length : best;
    }
    double chance = Arrays.stream(echoes).average().orElse(0);
    int found = best;
    return found == 0 || echoes[found] < 3 * chance + ENOUGH_RECORDS
        ? Optional.empty()
        : IntStream.rangeClosed(LEAST_ECHO, longest)
            .filter(length -> sample.mayHold(length) && found % length == 0)
            .filter(length -> echoes[length] - chance >= 0.5 * (echoes[found] - chance))
            .mapToObj(this::at)
            .findFirst();
  }

  public Fit at(int length) {
    int records = Math.min(MOST_RECORDS, bytes.length / length);
    NavigableMap<Integer, Integer> steady = new TreeMap<>();
    int hits = 0;
    for (int column = 0; records >= LEAST_RECORDS && column < length; column++) {
      // The first record may be a header, and any other may be an exception.
      for (int model = 1; model <= 2; model++) {
        int edge = edge(model * length + column);
        int having = edge == ByteKinds.NO_EDGE ? 0 : having(edge, column, length, records);
        if (having > 0) {
          steady.put(column, edge);
          hits += having;
          break;
        }
      }
    }
    return new Fit(
        length, records, steady, hits == 0 ? 0 : (double) hits / edges(records * length));
  }

  /** How many records have an edge in a column, or 0 if too few do. */
  private int having(int edge, int column, int length, int records) {
    int missing = 0;
    for (int record = 0; record < records; record++) {
      if (edge(record * length + column) != edge && ++missing > records / 5) {
        return 0;
      }
    }
    return records - missing;
  }

  private int edges(int end) {
    int edges = 0;
    for (int at = 0; at < end; at++) {
      edges += edge(at) == ByteKinds.NO_EDGE ? 0 : 1;
    }
    return edges;
  }

  /** The first byte follows the last, which in a whole file ends a record too. */
  private int edge(int at) {
    return kinds.edge(bytes[at == 0 ? bytes.length - 1 : at - 1], bytes[at]);
  }
}
