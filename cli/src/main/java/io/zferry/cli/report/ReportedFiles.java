package io.zferry.cli.report;

import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.run.finish.Run;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.NightStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files that tell of one table's or folder's runs.
 *
 * @param stem their path without its ending
 * @param sidecar that of the last run that finished, which may not exist
 * @param asked which of the runs was asked for
 */
record ReportedFiles(String stem, String sidecar, Asked asked) {
  private static final String STATS = ".stats.json";
  private static final String JOURNAL_STATS = "stats.json";
  private static final int MOST_NAMED = 10;

  enum Asked {
    FINISHED,
    FAILED,
    LATEST
  }

  String failure() {
    return FileStores.nameOf(sidecar).equals(JOURNAL_STATS)
        ? FileStores.folderOf(sidecar) + "failed.json"
        : stem + FailedRun.SUFFIX;
  }

  /** The only night, or else the only run, in the working folder. */
  static ReportedFiles here() throws IOException {
    List<FileEntry> nights = FileStores.match("*" + NightStats.SUFFIX);
    if (nights.size() == 1) {
      return night(FileStores.nameOf(nights.get(0).path()));
    }
    List<String> stems = stemsIn("");
    if (stems.size() != 1) {
      throw ZferryException.setup(
          stems.isEmpty()
              ? "there is no *"
                  + STATS
                  + " in this folder. Name a run's stats file, table or output folder."
              : "specify one of the runs in this folder: " + listed(stems) + ".");
    }
    return latest(stems.get(0));
  }

  /** The run that a stats file, table, output folder, dataset or rejects file stands for. */
  static ReportedFiles named(String typed) throws IOException {
    String name = typed.replaceAll("(?<=.)[/\\\\]+$", "");
    if (FileStores.isLocal(name) && FileStores.nameOf(name).matches("\\.\\.?")) {
      name = FileStores.identity(name);
    }
    for (ReportedFiles files : candidates(name)) {
      if ((files.asked != Asked.FAILED && exists(files.sidecar)) || exists(files.failure())) {
        return files;
      }
    }
    boolean isFolder = FileStores.isLocal(name) && Files.isDirectory(Path.of(name));
    List<String> near = stemsIn(isFolder ? name + "/" : FileStores.folderOf(name));
    List<String> meant =
        near.stream().filter(stem -> isFolder || stem.equalsIgnoreCase(typed)).toList();
    if (meant.size() == 1) {
      return latest(meant.get(0));
    }
    throw ZferryException.setup(
        "there is no "
            + (name.endsWith(".json") ? name : name + STATS)
            + (near.isEmpty()
                ? ". A run leaves its stats file beside its DuckDB file or its output, or in its --staging folder."
                : ". These runs are there: " + listed(near) + "."));
  }

  private static List<ReportedFiles> candidates(String name) {
    if (name.endsWith(FailedRun.SUFFIX)) {
      String stem = name.substring(0, name.length() - FailedRun.SUFFIX.length());
      return List.of(new ReportedFiles(stem, stem + STATS, Asked.FAILED));
    }
    List<ReportedFiles> candidates = new ArrayList<>();
    if (name.endsWith(NightStats.SUFFIX) || name.matches("(?is).*\\.ya?ml")) {
      return List.of(night(name.endsWith(NightStats.SUFFIX) ? name : NightStats.beside(name)));
    }
    if (name.endsWith(STATS)) {
      candidates.add(
          new ReportedFiles(
              name.substring(0, name.length() - STATS.length()), name, Asked.FINISHED));
    }
    candidates.add(latest(name));
    if (name.endsWith(".json")) {
      candidates.add(new ReportedFiles(name.replaceFirst("\\.json$", ""), name, Asked.FINISHED));
    }
    candidates.add(latest(Run.stem(FileStores.folderOf(name), FileStores.nameOf(name))));
    candidates.add(new ReportedFiles(name + "/stats", name + "/" + JOURNAL_STATS, Asked.LATEST));
    candidates.add(
        latest(
            name.replaceFirst(
                "(?i)\\.(rejects\\.jsonl|report\\.html|stats|dat|data|bin|ebc)(\\.gz)?$", "")));
    return candidates;
  }

  private static ReportedFiles night(String file) {
    return new ReportedFiles(file.replaceFirst("\\.json$", ""), file, Asked.FINISHED);
  }

  private static ReportedFiles latest(String stem) {
    return new ReportedFiles(stem, stem + STATS, Asked.LATEST);
  }

  static boolean exists(String path) throws IOException {
    return FileStores.isLocal(path)
        ? Files.isRegularFile(Path.of(path))
        : FileStores.of(path).exists(path);
  }

  /** The runs in a local folder, which is empty or ends with a slash. */
  private static List<String> stemsIn(String folder) throws IOException {
    if (!FileStores.isLocal(folder) || !Files.isDirectory(Path.of(folder, "."))) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(Path.of(folder, "."))) {
      return files
          .map(file -> folder + file.getFileName())
          .filter(file -> file.endsWith(STATS) || file.endsWith(FailedRun.SUFFIX))
          .map(file -> file.replaceFirst("\\.\\w+\\.json$", ""))
          .distinct()
          .sorted()
          .toList();
    }
  }

  private static String listed(List<String> stems) {
    return stems.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
        + (stems.size() > MOST_NAMED ? " and " + (stems.size() - MOST_NAMED) + " more" : "");
  }
}
