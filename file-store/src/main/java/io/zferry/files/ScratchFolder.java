package io.zferry.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A hidden folder for one run's temporary files. On a local disk it is private to its owner, and a
 * lock shows that its run is alive. In a bucket, the date in its name shows when it can be cleared.
 */
public final class ScratchFolder implements Closeable {
  private static final System.Logger LOG = System.getLogger(ScratchFolder.class.getName());
  private static final String PREFIX = ".zferry-";
  private static final String LOCK = ".lock";
  private static final Pattern NAME = Pattern.compile("\\.zferry-(?:(\\d{8})-)?[0-9a-f]{32}");

  /** A run that holds no lock is taken for dead after this long. */
  private static final int MOST_DAYS = 7;

  private static final Set<ScratchFolder> OPEN = ConcurrentHashMap.newKeySet();

  private final String path;
  private final PathLock lock;

  private ScratchFolder(String path, PathLock lock) {
    this.path = path;
    this.lock = lock;
  }

  /** A name that no other run has, in a folder that is empty or ends with a slash. */
  public static String newPath(String parent) {
    return parent + PREFIX + daysAgo(0) + "-" + UUID.randomUUID().toString().replace("-", "");
  }

  private static String daysAgo(int days) {
    return LocalDate.now(ZoneOffset.UTC).minusDays(days).format(DateTimeFormatter.BASIC_ISO_DATE);
  }

  /** Whether a file or folder of this name belongs to a run that is alive or was killed. */
  public static boolean isScratch(String name) {
    return NAME.matcher(name).lookingAt();
  }

  /** The scratch folder that a run's own folder is, or that it shares with other runs. */
  public static String holding(String path) {
    return isScratch(FileStores.nameOf(path))
        ? path
        : FileStores.folderOf(path).replaceFirst(".$", "");
  }

  /** A scratch folder in the system's temporary folder. */
  public static ScratchFolder temporary() throws IOException {
    return open(newPath(System.getProperty("java.io.tmpdir") + "/"));
  }

  /** A scratch folder in the local folder that holds a file. */
  public static ScratchFolder beside(String file) throws IOException {
    return open(newPath(FileStores.folderOf(file)));
  }

  /** Deletes a scratch folder of any store. Failing to is not the run's failure. */
  public static void discard(String path) {
    try {
      FileStores.deleteFolder(path);
    } catch (IOException | RuntimeException failed) {
      LOG.log(System.Logger.Level.WARNING, path + " could not be cleared.", failed);
    }
  }

  /** Creates a local scratch folder, after clearing those that dead runs left beside it. */
  public static ScratchFolder open(String path) throws IOException {
    LocalFileStore.createFolderOf(path);
    clearDead(FileStores.folderOf(path));
    ScratchFolder folder = new ScratchFolder(path, PathLock.take(path + LOCK));
    OPEN.add(folder);
    Files.createDirectories(Path.of(path));
    LocalFileStore.permit(path, "rwx------");
    return folder;
  }

  /** Deletes the scratch folders of dead runs. What cannot be deleted waits for a later run. */
  public static void clearDead(String parent) {
    try {
      if (FileStores.isLocal(parent)) {
        try (DirectoryStream<Path> entries =
            Files.newDirectoryStream(Path.of(parent), PREFIX + "*")) {
          entries.forEach(entry -> clearIfDead(parent + entry.getFileName()));
        }
      } else {
        FileStores.delete(
            FileStores.match(parent + PREFIX + "*/**").stream()
                .map(FileEntry::path)
                .filter(file -> isOld(file.substring(parent.length())))
                .toList());
      }
    } catch (IOException | RuntimeException failed) {
      LOG.log(System.Logger.Level.DEBUG, "Old scratch folders could not be cleared.", failed);
    }
  }

  private static boolean isOld(String name) {
    Matcher parts = NAME.matcher(name);
    return parts.lookingAt()
        && parts.group(1) != null
        && parts.group(1).compareTo(daysAgo(MOST_DAYS)) < 0;
  }

  private static void clearIfDead(String entry) {
    String folder = entry.endsWith(LOCK) ? entry.substring(0, entry.lastIndexOf('.')) : entry;
    try {
      if (NAME.matcher(FileStores.nameOf(folder)).matches()
          && (!folder.equals(entry) || isAbandoned(folder))) {
        Optional<PathLock> free = PathLock.tryTake(folder + LOCK);
        if (free.isPresent()) {
          new ScratchFolder(folder, free.get()).close();
        }
      }
    } catch (IOException failed) {
      LOG.log(System.Logger.Level.DEBUG, folder + " could not be cleared.", failed);
    }
  }

  /** A folder has no lock where a template, or version 0.1.0, made it. */
  private static boolean isAbandoned(String folder) throws IOException {
    LocalDate changed =
        LocalDate.ofInstant(Files.getLastModifiedTime(Path.of(folder)).toInstant(), ZoneOffset.UTC);
    return changed.isBefore(LocalDate.now(ZoneOffset.UTC).minusDays(MOST_DAYS));
  }

  /** Deletes this process's scratch folders, as it stops on a signal. */
  static void closeAll() {
    for (ScratchFolder folder : List.copyOf(OPEN)) {
      // Moved first, so that threads that are still writing cannot keep it from being deleted.
      String aside = newPath(FileStores.folderOf(folder.path));
      try (folder) {
        Files.move(Path.of(folder.path), Path.of(aside));
        FileStores.deleteFolder(aside);
      } catch (IOException failed) {
        LOG.log(System.Logger.Level.DEBUG, folder.path + " could not be cleared.", failed);
      }
    }
  }

  public String path() {
    return path;
  }

  /** Never fails, since the run's result does not depend on it. The next run tries again. */
  @Override
  public void close() {
    OPEN.remove(this);
    try (lock) {
      FileStores.deleteFolder(path);
    } catch (IOException failed) {
      LOG.log(System.Logger.Level.DEBUG, path + " could not be cleared.", failed);
    }
  }
}
