package io.zferry.run.finish;

import io.zferry.error.ZferryException;
import io.zferry.files.FileStore;
import io.zferry.files.FileStores;
import io.zferry.run.json.StoredJson;
import io.zferry.run.stats.FailedRun;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names of a target's stats file, rejects and failure note, and what is there now. A file is
 * this target's only if it says so itself, or if the target's stats file names it. Any other file
 * is left alone, and the run uses another name.
 */
public final class RunFiles {
  private static final int MOST_BYTES = 1 << 28;
  private static final int KEY_CHARACTERS = 12;
  private static final String STATS = "stats.json";
  private static final String FAILED = "failed.json";
  private static final String REJECTS = "rejects.jsonl";

  /** The members that every stats file and failure note is given. */
  record Owner(String runKey, TargetId target) {}

  /** What any kind of stats file or failure note says about whose it is. */
  private record Header(
      @Nullable String runKey,
      @Nullable TargetId target,
      @Nullable String copybookSha256,
      @Nullable String rejectsFile,
      @Nullable String dataset,
      @Nullable List<Table> tables) {
    private record Table(@Nullable Long rowsLoaded) {}

    /** Version 0.1.0 stored no target, but a stats file's members show the target's kind. */
    boolean isOf(TargetId wanted) {
      if (target != null) {
        return target.equals(wanted);
      } else if (copybookSha256 == null) {
        return false;
      } else if (tables == null) {
        return dataset == null || wanted.kind() == TargetId.Kind.DATASET;
      }
      boolean loaded = tables.stream().anyMatch(table -> table.rowsLoaded != null);
      return wanted.kind() == (loaded ? TargetId.Kind.TABLE : TargetId.Kind.FOLDER);
    }
  }

  /** A file that exists. It has a header only if it is this target's. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Found(String path, byte[] bytes, @Nullable Header header) {}

  private final Run run;
  private final FileStore store;
  private final String prefix;
  private final Optional<Found> stats;

  private RunFiles(Run run, FileStore store, String prefix, Optional<Found> stats) {
    this.run = run;
    this.store = store;
    this.prefix = prefix;
    this.stats = stats;
  }

  public static RunFiles of(Run run) throws IOException {
    return of(run, FileStores.of(run.stem()));
  }

  static RunFiles of(Run run, FileStore store) throws IOException {
    String plain = plainPrefix(run);
    Optional<Found> usual = find(run, store, plain + STATS);
    if (isOurs(usual)) {
      return new RunFiles(run, store, plain, usual);
    }
    String qualified = qualifiedPrefix(run);
    Optional<Found> other = find(run, store, qualified + STATS);
    if (usual.isEmpty() && !isOurs(other)) {
      return new RunFiles(run, store, plain, usual);
    } else if (other.isPresent() && !isOurs(other)) {
      throw ZferryException.setup(
          "%s and %s exist, and zferry did not write either for this target. Move one of them.",
          plain + STATS, qualified + STATS);
    }
    return new RunFiles(run, store, qualified, other);
  }

  private static String plainPrefix(Run run) {
    return run.stem().endsWith("/") ? run.stem() : run.stem() + ".";
  }

  static String usualNote(Run run) {
    return plainPrefix(run) + FAILED;
  }

  private static String qualifiedPrefix(Run run) {
    return plainPrefix(run) + run.target().qualifier() + ".";
  }

  private static boolean isOurs(Optional<Found> file) {
    return file.map(Found::header).isPresent();
  }

  private static Optional<Found> find(Run run, FileStore store, String path) throws IOException {
    return store.read(path, MOST_BYTES).map(bytes -> new Found(path, bytes, header(run, bytes)));
  }

  private static @Nullable Header header(Run run, byte[] bytes) {
    return StoredJson.tryRead(Header.class, bytes)
        .filter(header -> header.isOf(run.target()))
        .orElse(null);
  }

  public String statsFile() {
    return prefix + STATS;
  }

  /** The failure note's usual name, and the one that it has if another file has taken that. */
  private List<String> noteNames() {
    return Stream.of(prefix, qualifiedPrefix(run)).distinct().map(start -> start + FAILED).toList();
  }

  /** A name for a new failure note, once the old one is cleared. */
  Optional<String> freeNoteName() throws IOException {
    for (String name : noteNames()) {
      if (!exists(name)) {
        return Optional.of(name);
      }
    }
    return Optional.empty();
  }

  /** Where a run that failed because of its rejects leaves them, beside its note. */
  static String rejectsBeside(String note) {
    return note.replaceFirst("json$", REJECTS);
  }

  /** The stats of the last run that succeeded on this target. */
  public <S extends Record> Optional<S> lastStats(Class<S> type) {
    return stats.map(found -> StoredJson.read(type, found.path, found.bytes));
  }

  /** The stats, if this very run has written them. */
  public <S extends Record> Optional<S> ownStats(Class<S> type) {
    return isOfThisRun(stats) ? lastStats(type) : Optional.empty();
  }

  private boolean isOfThisRun(Optional<Found> file) {
    return file.map(Found::header).map(Header::runKey).filter(run.key()::equals).isPresent();
  }

  /** The failure, if this very run has left a note. */
  <S extends Record> Optional<RunResult<S>> ownFailure() throws IOException {
    for (String name : noteNames()) {
      Optional<Found> note = find(run, store, name);
      if (isOfThisRun(note)) {
        FailedRun failed = StoredJson.read(FailedRun.class, name, note.orElseThrow().bytes);
        return Optional.of(new RunResult.Failed<>(failed.cause(), failed.untouched(), name));
      }
    }
    return Optional.empty();
  }

  /** The rejects file of the last good run, if this run's rows take the place of that run's. */
  Optional<String> outdatedRejects() {
    String usual = prefix + REJECTS;
    boolean named =
        stats
            .map(Found::header)
            .map(Header::rejectsFile)
            .filter(file -> FileStores.nameOf(file).equals(FileStores.nameOf(usual)))
            .isPresent();
    return named && !run.adds() && !isInput(usual) ? Optional.of(usual) : Optional.empty();
  }

  /** Where this run's rejects go. The name has the run's key if the usual one is not free. */
  String rejectsFile() throws IOException {
    String usual = prefix + REJECTS;
    return outdatedRejects().isPresent() || !run.adds() && !exists(usual)
        ? usual
        : prefix
            + run.key().substring(0, Math.min(KEY_CHARACTERS, run.key().length()))
            + "."
            + REJECTS;
  }

  /** Removes an earlier run's failure note and its rejects. */
  void clearFailure() throws IOException {
    for (String name : noteNames()) {
      Optional<Header> note = find(run, store, name).map(Found::header);
      if (note.isPresent()) {
        if (note.get().rejectsFile() != null && !isInput(rejectsBeside(name))) {
          store.delete(List.of(rejectsBeside(name)));
        }
        store.delete(List.of(name));
      }
    }
  }

  boolean exists(String path) throws IOException {
    return store.exists(path);
  }

  private boolean isInput(String path) {
    return run.inputs().stream()
        .map(FileStores::identity)
        .anyMatch(FileStores.identity(path)::equals);
  }
}
