package io.zferry.pipelines.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.copybook.Copybook;
import io.zferry.files.FileStores;
import io.zferry.framing.Boundary;
import io.zferry.pipelines.bulk.WrittenRange;
import io.zferry.read.Dataset;
import io.zferry.read.RangeResult;
import io.zferry.read.ReadPlan;
import io.zferry.read.Source;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.RejectLine;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.LoggerFactory;

/** Leaves a {@link FailedRun} beside the sidecar, for {@code zferry report}. */
record FailureNote(
    String stem,
    String runKey,
    String copybook,
    String copybookSha256,
    ReadPlan plan,
    List<String> inputs) {
  private static final int MOST_REJECTS = 100;
  private static final int MOST_REJECT_CHARACTERS = 4 << 20;

  static FailureNote of(IngestJob job) {
    List<String> inputs = job.conversion().sources().stream().map(Source::name).toList();
    return new FailureNote(
        job.stem(),
        job.runKey(),
        job.copybookName(),
        job.copybookSha256(),
        job.conversion().plan(),
        inputs);
  }

  static FailureNote of(String stem, String runKey, Input input, ReadPlan plan) {
    Copybook copybook = input.copybook();
    List<String> inputs = input.datasets().stream().map(Dataset::name).toList();
    return new FailureNote(stem, runKey, copybook.name(), copybook.sha256(), plan, inputs);
  }

  /** Never fails, since that would hide the failure that it tells of. */
  void write(String message, boolean untouched, Iterable<WrittenRange> ranges) {
    try {
      StoredFiles.write(
          stem + FailedRun.SUFFIX,
          new FailedRun(
              runKey,
              Instant.now().toString(),
              message,
              untouched,
              copybookSha256,
              inputs,
              LayoutDescriber.of(copybook, plan),
              firstRejects(ranges)));
    } catch (IOException | RuntimeException unwritten) {
      LoggerFactory.getLogger(FailureNote.class)
          .warn("{}{} could not be written.", stem, FailedRun.SUFFIX, unwritten);
    }
  }

  /** Only a range that began where a sound one stopped has real rejects, and numbers for them. */
  private static List<RejectLine> firstRejects(Iterable<WrittenRange> ranges) throws IOException {
    Map<Integer, WrittenRange> ordered = new TreeMap<>();
    ranges.forEach(range -> ordered.put(range.result().range().index(), range));
    List<RejectLine> rejects = new ArrayList<>();
    long room = MOST_REJECT_CHARACTERS;
    Boundary expected = null;
    long earlier = 0;
    for (WrittenRange range : ordered.values()) {
      RangeResult result = range.result();
      if (result.range().start() == 0) {
        expected = Boundary.START;
        earlier = 0;
      }
      if (expected == null || !expected.equals(result.start())) {
        continue;
      }
      if (range.rejects() != null) {
        try (BufferedReader lines =
            new BufferedReader(new InputStreamReader(FileStores.open(range.rejects(), 0), UTF_8))) {
          for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            rejects.add(RejectLine.parse(line).orElseThrow().after(earlier));
            room -= line.length();
            if (rejects.size() == MOST_REJECTS || room < 0) {
              return rejects;
            }
          }
        }
      }
      expected = result.end();
      earlier += result.counts().records();
    }
    return rejects;
  }
}
