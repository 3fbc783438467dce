package io.zferry.run.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The file of stats by which a run's last step, wherever it runs, tells that it has finished. */
public record StatsFile(String path, String runKey) {
  /** Its contents, if this very run has written it. */
  public Optional<RunStats> finished() throws IOException {
    return FileStores.read(path, Integer.MAX_VALUE / 2)
        .map(bytes -> new String(bytes, UTF_8))
        .filter(text -> text.contains('"' + runKey + '"'))
        .map(StatsJson::read);
  }

  /** Writes it in one step, for rows that came from a database and of which none is rejected. */
  public void write(
      String source,
      String kind,
      String columnsHash,
      List<TableStats> tables,
      RunStats.Timings timings) {
    long rows = tables.stream().mapToLong(TableStats::rowsWritten).sum();
    RunStats stats =
        new RunStats(
            RunStats.VERSION,
            runKey,
            Instant.now().toString(),
            columnsHash,
            List.of(new RunStats.Input(source, kind, 0, rows, "")),
            0,
            rows,
            rows,
            0,
            0,
            null,
            tables,
            timings,
            null,
            null);
    try {
      String draft = path + "." + UUID.randomUUID() + ".draft";
      FileStores.write(draft, StatsJson.write(stats));
      FileStores.move(List.of(draft), List.of(path));
    } catch (IOException failed) {
      throw new ZferryException(
          ZferryException.Kind.SERVICE,
          "The rows are published, but their sidecar is not: " + failed.getMessage(),
          failed);
    }
  }
}
