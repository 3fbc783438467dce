package io.zferry.run.manifest;

import io.zferry.copybook.Copybook;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that is needed to decode a shipped dataset, anywhere. It is written after every part.
 *
 * @param options every reading option, with the code page and the parts' framing always stated
 * @param runId what the user gave to tell this run from another with the same rows, or nothing
 */
public record Manifest(
    RawDataset dataset,
    Copybook copybook,
    ReadOptions options,
    LoadTarget target,
    String runId,
    Origin origin)
    implements Serializable {
  /** The end of every manifest's name. */
  public static final String SUFFIX = ".manifest.json";

  // These change no row, and the run id is counted apart. Nor do the parts' sizes and compression,
  // or the names of job and dataset.
  private static final Set<String> INCIDENTAL =
      Stream.of(
              ReadOption.RECONCILE,
              ReadOption.ALLOW_EXPIRED,
              ReadOption.SPLIT_SIZE,
              ReadOption.MAX_REJECTS,
              ReadOption.MAX_DELETES,
              ReadOption.MIN_ROWS,
              ReadOption.RUN_ID,
              ReadOption.COPY_PATH,
              ReadOption.COPYBOOK_ENCODING,
              ReadOption.RECFM)
          .map(ReadOption::name)
          .collect(Collectors.toUnmodifiableSet());

  /**
   * The step that shipped it.
   *
   * @param shippedAt in ISO 8601 and UTC
   */
  public record Origin(String jobName, String jobId, String step, String shippedAt)
      implements Serializable {}

  /** Equal for two manifests that would put the same rows in the same place, with one RUNID. */
  public String identity() {
    List<String> facts = new ArrayList<>();
    Collections.addAll(facts, target.name(), target.mode().name(), runId, copybook.sha256());
    Collections.addAll(facts, dataset.checksum(), Long.toString(dataset.bytes()));
    facts.addAll(rowFacts(options));
    return Staging.digest(facts);
  }

  /** The names and values of the options that can change a row. */
  public static List<String> rowFacts(ReadOptions options) {
    List<String> facts = new ArrayList<>();
    options.settings().stream()
        .filter(setting -> !INCIDENTAL.contains(setting.name()))
        .sorted(Comparator.comparing(ReadOptions.Setting::name))
        .forEach(setting -> Collections.addAll(facts, setting.name(), setting.value()));
    return facts;
  }
}
