package io.zferry.pipelines.bulk;

import io.zferry.format.FileFormat;
import io.zferry.read.Range;
import io.zferry.read.ReadPlan;
import io.zferry.read.Source;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Datasets to decode into files.
 *
 * @param scratch a folder for this run alone, which takes the files until they are committed
 */
public record Conversion(ReadPlan plan, List<Source> sources, FileFormat format, String scratch)
    implements Serializable {
  private static final long LARGEST = 256L << 20;
  private static final long SMALLEST = 16L << 20;

  /** What it costs to open a file, in the bytes that could be decoded in that time. */
  private static final long OPENING = 256L << 10;

  /**
   * Equal tasks that keep every core busy to the end, and give files of a good size. A task is one
   * range, or some small sources whole.
   */
  public List<List<Range>> tasks() {
    long total = Range.knownBytes(sources) + sources.size() * OPENING;
    int cores = Runtime.getRuntime().availableProcessors();
    long rounds = total / (LARGEST * cores) + 1;
    long size = Range.size(sources, plan, Math.max(SMALLEST, total / (rounds * cores) + 1));
    List<List<Range>> tasks = new ArrayList<>();
    long room = -1;
    for (Range range : Range.split(sources, plan, size)) {
      // A range that may have to be read again from another place needs files of its own.
      boolean whole =
          range.start() == 0 && range.end() == sources.get(range.source()).dataset().bytes();
      if (!whole || range.end() > room) {
        tasks.add(new ArrayList<>());
        room = size;
      }
      tasks.get(tasks.size() - 1).add(range);
      room = whole ? room - range.end() - OPENING : -1;
    }
    return tasks;
  }
}
