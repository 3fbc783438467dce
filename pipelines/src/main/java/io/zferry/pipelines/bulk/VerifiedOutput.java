package io.zferry.pipelines.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.zferry.files.FileStores;
import io.zferry.read.RangeResult;
import io.zferry.read.RangeVerifier;
import io.zferry.read.RangeVerifier.Proved;
import io.zferry.read.RangeVerifier.ProvedRange;
import io.zferry.read.RejectsFile;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/** The files of a conversion that count: those that the proved ranges emitted, and no others. */
public final class VerifiedOutput {
  private final Conversion conversion;
  private final Map<Integer, WrittenRange> written = new TreeMap<>();
  private final Proved proved;

  /** Proves the ranges, redoes any that began in the wrong place, and throws if the run fails. */
  public VerifiedOutput(Conversion conversion, Iterable<WrittenRange> ranges) throws IOException {
    this.conversion = conversion;
    ranges.forEach(range -> written.put(range.result().range().index(), range));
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
            });
  }

  public Proved proved() {
    return proved;
  }

  /** When the first range began, in milliseconds since 1970. */
  public long startedMillis() {
    return written.values().stream().mapToLong(WrittenRange::startedMillis).min().orElseThrow();
  }

  /** A table's files in input order. A table with no rows gets one file, which holds its schema. */
  public List<String> files(int table) throws IOException {
    List<String> files =
        proved.ranges().stream()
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
    if (proved.counts().rejects() == 0) {
      return Optional.empty();
    }
    String joined = conversion.scratch() + "/rejects-" + UUID.randomUUID();
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(FileStores.create(joined), UTF_8))) {
      for (ProvedRange range : proved.ranges()) {
        String rejects = writtenBy(range).rejects();
        if (rejects != null) {
          try (BufferedReader lines =
              new BufferedReader(new InputStreamReader(FileStores.open(rejects, 0), UTF_8))) {
            RejectsFile.renumber(lines, range.earlierRecords(), out);
          }
        }
      }
    }
    return Optional.of(joined);
  }

  private WrittenRange writtenBy(ProvedRange range) {
    return requireNonNull(written.get(range.range().index()));
  }
}
