package io.zferry.pipelines.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.zferry.files.FileStores;
import io.zferry.read.InputFiles;
import io.zferry.read.RangeResult;
import io.zferry.read.RangeVerifier;
import io.zferry.read.RangeVerifier.Proved;
import io.zferry.read.RangeVerifier.ProvedRange;
import io.zferry.read.RejectsFile;
import io.zferry.run.stats.RejectLine;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The files of a conversion that count: those that the proved ranges emitted, and no others. */
public final class VerifiedOutput {
  private static final int MOST_REJECTS = 100;
  private static final int MOST_REJECT_CHARACTERS = 4 << 20;

  private final Conversion conversion;
  private final Map<Integer, WrittenRange> written = new TreeMap<>();
  private final List<ProvedRange> verified = new ArrayList<>();
  private @Nullable Proved proved;

  public VerifiedOutput(Conversion conversion, List<WrittenRange> ranges) {
    this.conversion = conversion;
    ranges.forEach(range -> written.put(range.result().range().index(), range));
  }

  /**
   * Verifies the ranges, reads again any that began in the wrong place, and throws if the run
   * fails.
   */
  public void verify() throws IOException {
    InputFiles.requireUnchanged(conversion.sources());
    List<RangeResult> results = written.values().stream().map(WrittenRange::result).toList();
    proved =
        RangeVerifier.of(
            conversion.plan(),
            conversion.sources(),
            results,
            (range, start) -> {
              WrittenRange again = RangeWriter.write(conversion, List.of(range), start).get(0);
              written.put(range.index(), again);
              return again.result();
            },
            verified::add);
  }

  public Proved proved() {
    return requireNonNull(proved);
  }

  /** The time from the first range's start to the last one's end. */
  public long decodeMillis() {
    return written.values().stream().mapToLong(WrittenRange::endedMillis).max().orElseThrow()
        - written.values().stream().mapToLong(WrittenRange::startedMillis).min().orElseThrow();
  }

  /** A table's files in input order. A table with no rows gets one file, which holds its schema. */
  public List<String> files(int table) throws IOException {
    List<String> files =
        proved().ranges().stream()
            .map(range -> writtenBy(range).files().get(table))
            .filter(Objects::nonNull)
            .toList();
    if (!files.isEmpty()) {
      return files;
    }
    String empty =
        conversion.scratch()
            + "/empty-"
            + UUID.randomUUID()
            + "."
            + conversion.format().extension();
    conversion
        .format()
        .open(conversion.plan().schemas().get(table), FileStores.create(empty))
        .close();
    return List.of(empty);
  }

  /** Joins the rejects into one scratch file, numbered within their sources, if there are any. */
  public Optional<String> rejects() throws IOException {
    if (proved().counts().rejects() == 0) {
      return Optional.empty();
    }
    String joined = conversion.scratch() + "/rejects-" + UUID.randomUUID();
    try (OutputStream out = new BufferedOutputStream(FileStores.create(joined))) {
      for (ProvedRange range : proved().ranges()) {
        String rejects = writtenBy(range).rejects();
        if (rejects != null) {
          try (BufferedReader lines = lines(rejects)) {
            RejectsFile.renumber(lines, range.earlierRecords(), out);
          }
        }
      }
    }
    return Optional.of(joined);
  }

  /** The first rejects of the ranges that were verified, also where the run then failed. */
  public List<RejectLine> firstRejects() throws IOException {
    List<RejectLine> rejects = new ArrayList<>();
    long room = MOST_REJECT_CHARACTERS;
    for (ProvedRange range : verified) {
      String file = writtenBy(range).rejects();
      if (file == null) {
        continue;
      }
      try (BufferedReader lines = lines(file)) {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          rejects.add(RejectLine.parse(line).orElseThrow().after(range.earlierRecords()));
          room -= line.length();
          if (rejects.size() == MOST_REJECTS || room < 0) {
            return rejects;
          }
        }
      }
    }
    return rejects;
  }

  private static BufferedReader lines(String file) throws IOException {
    return new BufferedReader(new InputStreamReader(FileStores.open(file, 0), UTF_8));
  }

  private WrittenRange writtenBy(ProvedRange range) {
    return requireNonNull(written.get(range.range().index()));
  }
}
