package io.zferry.run.stats;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What became of each dataset of a job file.
 *
 * @param values what was put in the place of the file's references
 * @param finishedAt in ISO 8601 and UTC
 */
public record NightStats(
    String job,
    Map<String, String> values,
    String finishedAt,
    long millis,
    List<Dataset> datasets) {
  public static final String SUFFIX = ".night.json";

  /** How a dataset ended. */
  public enum Status {
    LOADED("loaded"),
    ALREADY_LOADED("already loaded"),
    /** It could be loaded, as far as can be told without decoding it. */
    CHECKED("checked"),
    FAILED("FAILED"),
    /** It failed while it was being published. */
    UNKNOWN("FAILED, may have changed");

    private final String words;

    Status(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }

    public boolean isFailure() {
      return this == FAILED || this == UNKNOWN;
    }
  }

  /**
   * One dataset, or one table of a database.
   *
   * @param stats its counts and totals, if this night loaded it
   * @param file its own stats file or failure note
   * @param message why it failed, or a warning, or empty. It may quote a record
   */
  public record Dataset(
      String name,
      Status status,
      @Nullable RunStats stats,
      @Nullable String file,
      String message) {}

  /** Where the stats of a job file's last night are kept. */
  public static String beside(String jobFile) {
    return jobFile.replaceFirst("(?i)\\.ya?ml$", "") + SUFFIX;
  }

  public long failures() {
    return datasets.stream().filter(dataset -> dataset.status.isFailure()).count();
  }

  /**
   * The whole night, where this run repeated only some of an earlier run's datasets or found them
   * loaded.
   */
  public NightStats completing(NightStats earlier, boolean partial) {
    if (!values.equals(earlier.values)) {
      return this;
    }
    Map<String, Dataset> all = new LinkedHashMap<>();
    Set<String> names = datasets.stream().map(Dataset::name).collect(Collectors.toSet());
    earlier.datasets.stream()
        .filter(dataset -> partial || names.contains(dataset.name))
        // A schema that could not be listed has given way to its tables.
        .filter(
            dataset ->
                !dataset.status.isFailure()
                    || names.stream().noneMatch(name -> name.startsWith(dataset.name + ".")))
        .forEach(dataset -> all.put(dataset.name, dataset));
    datasets.forEach(
        dataset ->
            all.merge(
                dataset.name,
                dataset,
                (old, now) ->
                    now.status == Status.ALREADY_LOADED && old.status == Status.LOADED
                        ? old
                        : now));
    return new NightStats(job, values, finishedAt, millis, List.copyOf(all.values()));
  }
}
