package io.zferry.pipelines.export;

import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.files.IncompleteMarker;
import io.zferry.input.CsvForm;
import io.zferry.input.RowFile;
import io.zferry.parallel.OrderedTasks;
import io.zferry.read.InputFiles;
import io.zferry.read.Opener;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the files of rows that a user names. */
public final class RowFiles {
  /** Reading a footer mostly waits. */
  private static final int OPENED_AT_ONCE = 8;

  private RowFiles() {}

  /**
   * Files, globs and folders in the order given, and within each by name, with part-2 before
   * part-10.
   */
  public static RowSet of(List<String> patterns, CsvForm form, int batchRows) throws IOException {
    return of(patterns, form, batchRows, false);
  }

  /** The same. With {@code allowGaps}, shards may be missing or shorter than they were written. */
  public static RowSet of(List<String> patterns, CsvForm form, int batchRows, boolean allowGaps)
      throws IOException {
    List<FileEntry> files =
        InputFiles.files(patterns, "input file", allowGaps ? RowFiles::find : RowFiles::findWhole);
    files.forEach(file -> IncompleteMarker.requireAbsent(file.path()));
    List<RowFile> all =
        files.stream().map(file -> new RowFile(file.path(), file, Opener.FILES)).toList();
    List<List<RowPiece>> pieces =
        OrderedTasks.map(all, OPENED_AT_ONCE, file -> file.pieces(form, batchRows));
    return new RowSet(pieces.stream().flatMap(List::stream).toList(), null, () -> {});
  }

  /** The files that {@link #of} reads. */
  public static List<FileEntry> named(List<String> patterns) throws IOException {
    return InputFiles.files(patterns, "input file", RowFiles::find);
  }

  private static List<FileEntry> findWhole(String pattern) throws IOException {
    List<FileEntry> files = find(pattern);
    files.forEach(file -> IncompleteMarker.requireAbsent(file.path()));
    ShardCheck.requireWholeIfShards(files, pattern);
    return files;
  }

  /** In a folder, names that start with _ or . are notes of the program that wrote it. */
  private static List<FileEntry> find(String pattern) throws IOException {
    boolean local = FileStores.isLocal(pattern);
    List<FileEntry> files = new ArrayList<>();
    if (!pattern.endsWith("/") && !(local && Files.isDirectory(Path.of(pattern)))) {
      files.addAll(FileStores.match(pattern));
      if (local || !files.isEmpty()) {
        return files;
      }
    }
    String folder = pattern.replaceFirst("(?<=.)/+$", "");
    for (String path : FileStores.list(folder)) {
      if (!path.substring(folder.length()).matches(".*/[_.].*")) {
        files.addAll(FileStores.match(path));
      }
    }
    files.sort(Comparator.comparing(file -> FileStores.sortKey(file.path())));
    return files;
  }
}
