package io.zferry.pipelines.ingest;

import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.pipelines.bulk.Conversion;
import io.zferry.read.InputFiles;
import io.zferry.read.Part;
import io.zferry.read.Range;
import io.zferry.read.ReadPlan;
import io.zferry.read.Source;
import io.zferry.read.Sources;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.StatsFile;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.TableTarget;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Datasets of one layout, on their way to one destination.
 *
 * @param runKey names the run, in lower-case letters and digits. A run is published once
 * @param stem the path to which {@code .stats.json} and {@code .rejects.jsonl} are added
 */
public record IngestJob(
    String runKey,
    String copybookName,
    String copybookSha256,
    Conversion conversion,
    Destination destination,
    String stem,
    @Nullable StatsLog statsLog)
    implements Serializable {
  /**
   * Makes a job. It looks at each dataset's first bytes, and refuses what plainly cannot be read.
   * The caller checks the destination, unless it resumes a run that may have reached it.
   */
  public static IngestJob of(
      String runKey, Input input, Destination destination, String stem, @Nullable StatsLog statsLog)
      throws IOException {
    ReadPlan plan = ReadPlan.of(input.copybook(), input.options());
    List<Source> sources;
    try {
      sources = InputFiles.sources(plan, input.datasets());
    } catch (ZferryException refused) {
      if (refused.kind() == ZferryException.Kind.DATA) {
        FailureNote.of(stem, runKey, input, plan).write(refused.getMessage(), true, List.of());
      }
      throw refused;
    }
    // Too small a split size is this job's failure, and not that of a pipeline of many.
    Range.split(sources, plan, Part.UNKNOWN_SIZE);
    String scratch = FileStores.folderOf(stem) + ".zferry-" + RunKey.random().text();
    Conversion conversion = new Conversion(plan, sources, destination.format(), scratch);
    return new IngestJob(
        runKey,
        input.copybook().name(),
        input.copybook().sha256(),
        conversion,
        destination,
        stem,
        statsLog);
  }

  /** The stem of a table's files in a folder, which is empty or ends with a slash. */
  public static String stem(String folder, String table) {
    return folder + table.replaceAll("[^\\p{L}\\p{N}_.-]", "_");
  }

  public String sidecar() {
    return stem + ".stats.json";
  }

  /** The rejects file. Those of earlier appends stay, and so does one that is being read. */
  String rejectsFile() {
    String plain = stem + Sources.REJECTS_SUFFIX;
    boolean appends =
        destination instanceof TableDestination table
            && table.table().mode() == TableTarget.Mode.APPEND;
    boolean isInput =
        conversion.sources().stream()
            .anyMatch(
                source -> FileStores.identity(source.name()).equals(FileStores.identity(plain)));
    return appends || isInput
        ? stem + "." + runKey.substring(0, Math.min(12, runKey.length())) + Sources.REJECTS_SUFFIX
        : plain;
  }

  /** Whether an earlier pipeline may have taken this run's rows to the destination. */
  public boolean mayHavePublished() throws IOException {
    return destination.mayHold(runKey) || finishedStats().isPresent();
  }

  /** The sidecar, if this very run has written it. */
  public Optional<RunStats> finishedStats() throws IOException {
    return new StatsFile(sidecar(), runKey).finished();
  }
}
