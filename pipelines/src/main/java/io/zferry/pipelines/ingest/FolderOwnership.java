package io.zferry.pipelines.ingest;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStore;
import io.zferry.files.FileStores;
import io.zferry.files.FolderRewrite;
import io.zferry.files.IncompleteMarker;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFiles;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.json.StoredJson;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which files in an output folder zferry can show that it wrote. The stats file lists those of the
 * last run that finished. Before a run changes the folder it adds its own to a second list, {@code
 * FOLDER.publishing.json}, which stays until stats have taken its place.
 */
final class FolderOwnership {
  private static final int MOST_BYTES = 1 << 28;

  /** A file that a run was about to put in the folder. */
  record Claim(String runKey, String name, long bytes) {}

  private record Claims(List<Claim> files) {}

  private final Run run;
  private final String folder;
  private final String claimsFile;
  private final FileStore store;

  FolderOwnership(Run run, String folder) {
    this.run = run;
    this.folder = folder;
    claimsFile = run.stem() + ".publishing.json";
    store = FileStores.of(folder);
  }

  /** Refuses a folder that holds any file that this run may not delete. */
  void check(boolean replace) throws IOException {
    List<FileEntry> present =
        store.listWithSizes(folder).stream()
            .map(
                file ->
                    new FileEntry(
                        file.path().substring(folder.length()).replace('\\', '/'), file.size()))
            .filter(
                file ->
                    !FolderRewrite.isHidden(file.path()) && !IncompleteMarker.isMarker(file.path()))
            .map(file -> new FileEntry(file.path().substring(1), file.size()))
            .toList();
    if (present.isEmpty()) {
      return;
    }
    Set<FileEntry> own = new HashSet<>();
    Set<FileEntry> earlier = new HashSet<>();
    for (Claim claim : claims()) {
      (claim.runKey.equals(run.key()) ? own : earlier).add(new FileEntry(claim.name, claim.bytes));
    }
    RunFiles.of(run)
        .lastStats(RunStats.class)
        .ifPresent(
            stats -> (stats.runKey().equals(run.key()) ? own : earlier).addAll(filesOf(stats)));
    List<FileEntry> others = present.stream().filter(file -> !own.contains(file)).toList();
    for (FileEntry file : others) {
      if (!earlier.contains(file) && !earlier.contains(new FileEntry(file.path(), -1))) {
        throw ZferryException.setup(
            "%s holds %s/%s, which zferry did not write as far as %s.stats.json shows. So %s does not delete it."
                + " Move the file, or name a new or empty folder.",
            folder, folder, file.path(), folder, option("replace"));
      }
    }
    if (!replace && !others.isEmpty()) {
      throw ZferryException.setup(
          "%s already holds data files. Give %s to replace them.", folder, option("replace"));
    }
  }

  /**
   * The paths in a stats file are spelled as that run was given them. So each counts both as a file
   * of the folder and as a file of a record type's folder. An unknown size is -1.
   */
  private static List<FileEntry> filesOf(RunStats stats) {
    List<FileEntry> files = new ArrayList<>();
    for (TableStats table : stats.tables()) {
      for (int i = 0; i < table.files().size(); i++) {
        long bytes = table.fileBytes() == null ? -1 : table.fileBytes().get(i);
        String name = FileStores.nameOf(table.files().get(i));
        files.add(new FileEntry(name, bytes));
        files.add(new FileEntry(FileStores.nameOf(table.name()) + "/" + name, bytes));
      }
    }
    return files;
  }

  private List<Claim> claims() throws IOException {
    return store
        .read(claimsFile, MOST_BYTES)
        .map(bytes -> StoredJson.read(Claims.class, claimsFile, bytes).files())
        .orElse(List.of());
  }

  /** The size of each file that an earlier try of this run claimed, by its name. */
  Map<String, Long> ownClaims() throws IOException {
    return claims().stream()
        .filter(claim -> claim.runKey.equals(run.key()))
        .collect(Collectors.toMap(Claim::name, Claim::bytes, (earlier, later) -> later));
  }

  void claim(List<Claim> files) throws IOException {
    List<Claim> all = Stream.concat(claims().stream(), files.stream()).toList();
    StoredFiles.write(claimsFile, new Claims(all));
  }

  /** Deletes the list, unless a later run has added to it. */
  void release() throws IOException {
    List<Claim> claims = claims();
    if (!claims.isEmpty() && claims.get(claims.size() - 1).runKey.equals(run.key())) {
      store.delete(List.of(claimsFile));
    }
  }
}
