package io.zferry.read;

import io.zferry.error.ZferryException;
import io.zferry.framing.Framer;
import io.zferry.options.ReadOption;
import io.zferry.schema.TableSchema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The bytes of a source that one worker answers for: a piece of one part, or some whole parts. Its
 * reader starts at the first record boundary in it, and reads past its end to finish its last
 * record.
 *
 * @param index its place among the ranges of all sources
 * @param source the index of its source
 * @param part the index of its first part
 * @param partStart where that part starts, which is a boundary
 */
public record Range(int index, int source, int part, long partStart, long start, long end)
    implements Serializable {
  /** More would swamp the last step, which holds what each range reports. */
  private static final int MOST = 200_000;

  /** The totals of a column in a range take about 400 bytes there. */
  private static final int MOST_COLUMN_TOTALS = 1_000_000;

  /** The bytes of all the sources whose sizes are known. */
  public static long knownBytes(List<Source> sources) {
    return sources.stream()
        .mapToLong(source -> source.dataset().bytes())
        .filter(bytes -> bytes != Part.UNKNOWN_SIZE)
        .sum();
  }

  /** The plan's split size, or else {@code preferred}, unless that would give too many ranges. */
  public static long size(List<Source> sources, ReadPlan plan, long preferred) {
    int columns = plan.schemas().stream().mapToInt(TableSchema::columnCount).sum();
    int most = Math.max(1, Math.min(MOST / 4, MOST_COLUMN_TOTALS / Math.max(1, columns)));
    return plan.options()
        .get(ReadOption.SPLIT_SIZE)
        .orElse(Math.max(preferred, knownBytes(sources) / most));
  }

  /** Cuts every source into ranges of at most their {@link #size}, where it can be cut. */
  public static List<Range> split(List<Source> sources, ReadPlan plan, long preferred) {
    return split(sources, size(sources, plan, preferred));
  }

  /** One range for each source. */
  public static List<Range> whole(List<Source> sources) {
    return split(sources, Part.UNKNOWN_SIZE);
  }

  private static List<Range> split(List<Source> sources, long size) {
    List<Range> ranges = new ArrayList<>();
    for (int source = 0; source < sources.size(); source++) {
      List<Part> parts = sources.get(source).dataset().parts();
      boolean canSplit = Framer.canSplit(sources.get(source).framing());
      long partStart = 0;
      for (int part = 0, next = 1; part < parts.size(); part = next++) {
        long bytes = parts.get(part).bytes();
        while (next < parts.size() && bytes + parts.get(next).bytes() <= size) {
          bytes += parts.get(next++).bytes();
        }
        long pieces =
            canSplit && !parts.get(part).isCompressed() && bytes != Part.UNKNOWN_SIZE
                ? Math.max(1, (bytes + size - 1) / size)
                : 1;
        if (ranges.size() + pieces > MOST) {
          throw ZferryException.setup(
              "the input would be read in more than %s ranges. Set a larger %s, or read fewer files at a time",
              MOST, ReadOption.SPLIT_SIZE);
        }
        long step = (bytes + pieces - 1) / pieces;
        for (long piece = 0; piece < pieces; piece++) {
          long start = partStart + Math.min(bytes, piece * step);
          ranges.add(
              new Range(
                  ranges.size(),
                  source,
                  part,
                  partStart,
                  start,
                  Math.min(partStart + bytes, start + step)));
        }
        partStart += bytes;
      }
    }
    return ranges;
  }
}
