package io.zferry.files;

import io.zferry.error.ZferryException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Replaces a folder's files one by one, where the folder cannot be swapped. An {@link
 * IncompleteMarker} is there from before the first change until after the last.
 *
 * <p>The marker is also the lock. A run writes its own, and goes on only if it then finds no other
 * live one. It renews its marker as it works, so one that is older than the lease is a dead run's.
 */
public final class FolderRewrite {
  private static final Duration LEASE = Duration.ofMinutes(2);
  private static final int FILES_AT_ONCE = 100;
  private static final int MOST_PAUSE_MILLIS = 1000;
  private static final int MOST_MARKER_BYTES = 4096;

  private final FileStore store;
  private final String folder;
  private final String marker;

  public FolderRewrite(FileStore store, String folder, String runKey, String extension) {
    this.store = store;
    this.folder = folder;
    marker = IncompleteMarker.name(folder + "/part-" + runKey + "-", extension);
  }

  /** Whether this run has begun to change the folder, and has not finished. */
  public boolean hasBegun() throws IOException {
    return store.exists(marker);
  }

  /**
   * Makes the folder hold these files, and no other visible ones. A repeat is harmless.
   *
   * @param files the source of each file, by its name in the folder. In a bucket they are moved
   */
  public void replace(Map<String, String> files, FolderCheck check) throws IOException {
    if (!FileStores.isLocal(folder)) {
      rewrite(files, check);
      return;
    }
    // Copying from another disk may fail, so it is done before anything changes.
    try (ScratchFolder near = ScratchFolder.beside(marker)) {
      Map<String, String> staged = new LinkedHashMap<>();
      for (Map.Entry<String, String> file : files.entrySet()) {
        Path copy = Path.of(near.path(), file.getKey());
        FolderSwap.link(Path.of(file.getValue()), copy);
        staged.put(file.getKey(), copy.toString());
      }
      Closeable lock = store.lock(folder + "/rewrite");
      try (lock) {
        rewrite(staged, check);
      }
    }
  }

  private void rewrite(Map<String, String> files, FolderCheck check) throws IOException {
    boolean repeat = hasBegun();
    List<String> dead = acquire();
    try {
      check.run();
      CommitGate.pass();
    } catch (IOException | RuntimeException refused) {
      store.delete(repeat ? List.of() : List.of(marker));
      throw refused;
    }
    store.delete(dead);
    List<String> names = List.copyOf(files.keySet());
    List<String> paths = names.stream().map(name -> folder + "/" + name).toList();
    // On a disk all the old files go first, so that two runs are never mixed. In a bucket, a twin
    // of this step may be moving the same files, so an old file stays until it is overwritten.
    Set<String> kept = FileStores.isLocal(folder) ? Set.of() : new HashSet<>(paths);
    store.delete(
        visible().stream()
            .filter(file -> !kept.contains(file) && !IncompleteMarker.isMarker(file))
            .toList());
    for (int from = 0; from < names.size(); from += FILES_AT_ONCE) {
      int to = Math.min(names.size(), from + FILES_AT_ONCE);
      if (from > 0) {
        renew();
      }
      store.move(
          names.subList(from, to).stream().map(files::get).toList(), paths.subList(from, to));
    }
    if (!new HashSet<>(visible()).containsAll(paths)) {
      throw ZferryException.service("A data file vanished before it reached %s.", folder);
    }
    store.delete(List.of(marker));
  }

  private List<String> visible() throws IOException {
    return store.list(folder).stream()
        .filter(file -> !isHidden(file.substring(folder.length())))
        .toList();
  }

  /** Whether a path below a folder, which starts with a slash, is or is in a hidden file. */
  public static boolean isHidden(String below) {
    return below.contains("/.");
  }

  /** Waits for the folder, and returns the markers of dead runs. */
  private List<String> acquire() throws IOException {
    while (true) {
      if (!isAnyAlive(otherMarkers())) {
        store.replace(marker, IncompleteMarker.contents(), false);
        List<String> others = otherMarkers();
        if (!isAnyAlive(others)) {
          return others;
        }
        store.delete(List.of(marker));
      }
      try {
        Thread.sleep(ThreadLocalRandom.current().nextInt(MOST_PAUSE_MILLIS));
      } catch (InterruptedException stopped) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("The run was stopped while it waited for " + folder);
      }
    }
  }

  private List<String> otherMarkers() throws IOException {
    return visible().stream()
        .filter(IncompleteMarker::isMarker)
        .filter(file -> !file.equals(marker))
        .toList();
  }

  /** On a local disk this run holds a real lock, so every other marker is a dead run's. */
  private boolean isAnyAlive(List<String> markers) throws IOException {
    for (String other : FileStores.isLocal(folder) ? List.<String>of() : markers) {
      Instant written =
          store
              .read(other, MOST_MARKER_BYTES)
              .map(IncompleteMarker::writtenAt)
              .orElse(Instant.EPOCH);
      if (Duration.between(written, Instant.now()).abs().compareTo(LEASE) < 0) {
        return true;
      }
    }
    return false;
  }

  private void renew() throws IOException {
    boolean held = hasBegun();
    store.replace(marker, IncompleteMarker.contents(), false);
    if (!held) {
      throw ZferryException.service(
          "Another run wrote to %s at the same time. Run one of them again.", folder);
    }
  }
}
