package io.zferry.files;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Files by name, so that local paths and gs:// are alike. Each call goes to the {@link FileStore}
 * that has the path. A URI goes to the store that is registered for its scheme, or else to a
 * service on the class path.
 */
public final class FileStores {
  private static final Pattern URI = Pattern.compile("[a-zA-Z][-a-zA-Z0-9+.]+://");
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final int NUMBER_WIDTH = 20;
  private static final FileStore LOCAL = new LocalFileStore();
  private static final Map<String, FileStore> REGISTERED = new ConcurrentHashMap<>();

  /** Loaded on first use, so that a local run does not wait for it. */
  private static final class Remote {
    static final Optional<FileStore> STORE =
        ServiceLoader.load(FileStore.class, FileStore.class.getClassLoader()).findFirst();
  }

  private FileStores() {}

  /** Sets this process's store for a scheme, such as {@code gs}. */
  public static void register(String scheme, FileStore store) {
    REGISTERED.put(scheme, store);
  }

  public static FileStore of(String path) {
    if (isLocal(path)) {
      return LOCAL;
    }
    return Optional.ofNullable(REGISTERED.get(path.substring(0, path.indexOf(':'))))
        .or(() -> Remote.STORE)
        .orElseThrow(
            () -> ZferryException.setup("This program reads only local files, not %s.", path));
  }

  public static boolean isLocal(String path) {
    return !URI.matcher(path).lookingAt();
  }

  /** One spelling for all the names of a file. */
  public static String identity(String path) {
    return isLocal(path) ? Path.of(path).toAbsolutePath().normalize().toString() : path;
  }

  public static InputStream open(String path, long position) throws IOException {
    return of(path).open(path, position);
  }

  public static InputStream open(FileEntry listed, long position) throws IOException {
    return of(listed.path()).open(listed, position);
  }

  public static OutputStream create(String path) throws IOException {
    return of(path).create(path);
  }

  public static void write(String path, String text) throws IOException {
    of(path).write(path, text);
  }

  public static Optional<byte[]> read(String path, int mostBytes) throws IOException {
    return of(path).read(path, mostBytes);
  }

  /** The files that a name or glob stands for, sorted by name. */
  public static List<FileEntry> match(String pattern) throws IOException {
    return of(pattern).match(pattern).stream()
        .sorted(
            Comparator.comparing((FileEntry entry) -> sortKey(entry.path()))
                .thenComparing(FileEntry::path))
        .toList();
  }

  /** What names are sorted by, so that part-2 comes before part-10. */
  public static String sortKey(String path) {
    return DIGITS
        .matcher(path)
        .replaceAll(
            digits ->
                "0".repeat(Math.max(0, NUMBER_WIDTH - digits.group().length())) + digits.group());
  }

  public static List<String> list(String folder) throws IOException {
    return of(folder).list(folder);
  }

  /** Moves files within one store. */
  public static void move(List<String> from, List<String> to) throws IOException {
    if (!from.isEmpty()) {
      of(from.get(0)).move(from, to);
    }
  }

  /** Deletes files of one store. */
  public static void delete(List<String> paths) throws IOException {
    if (!paths.isEmpty()) {
      of(paths.get(0)).delete(paths);
    }
  }

  public static void deleteFolder(String folder) throws IOException {
    of(folder).deleteFolder(folder);
  }

  /** The folder that holds a file, with its closing slash, or nothing for the current folder. */
  public static String folderOf(String path) {
    return path.substring(
        0, Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
  }

  public static String nameOf(String path) {
    return path.substring(folderOf(path).length());
  }

  /**
   * The message and kind of a failure to read or write. A store may have put its own in the cause.
   */
  public static ZferryException failure(IOException cause) {
    return ZferryException.within(cause)
        .orElseGet(() -> new ZferryException(Failure.of(cause, FileStores::byType), cause));
  }

  private static ZferryException byType(IOException cause) {
    String reason =
        cause instanceof AccessDeniedException
            ? ": permission denied"
            : cause instanceof NoSuchFileException
                ? ": no such file"
                : cause instanceof FileAlreadyExistsException ? ": a file is in the way" : "";
    boolean setup = cause instanceof FileSystemException || cause instanceof FileNotFoundException;
    return new ZferryException(
        setup ? ZferryException.Kind.SETUP : ZferryException.Kind.SERVICE,
        "A file could not be read or written: "
            + Objects.toString(cause.getMessage(), cause.toString())
            + reason);
  }
}
