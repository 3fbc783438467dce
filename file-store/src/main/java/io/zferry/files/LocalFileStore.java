package io.zferry.files;

import io.zferry.error.ZferryException;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The disks of this machine. */
final class LocalFileStore implements FileStore {
  private static final Pattern GLOB_MARK = Pattern.compile("[*?\\[{]");
  private static final int BUFFER_BYTES = 1 << 16;

  @Override
  public InputStream open(String path, long position) throws IOException {
    FileChannel channel = FileChannel.open(Path.of(path));
    // A pipe has no position.
    return Channels.newInputStream(position > 0 ? channel.position(position) : channel);
  }

  @Override
  public OutputStream create(String path) throws IOException {
    createFolderOf(path);
    return new BufferedOutputStream(new NamedOutput(path), BUFFER_BYTES);
  }

  static void createFolderOf(String path) throws IOException {
    Path folder = Path.of(FileStores.folderOf(path));
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
  }

  @Override
  public Optional<byte[]> read(String path, int mostBytes) throws IOException {
    Path file = Path.of(path);
    return Files.isDirectory(file) || !Files.isDirectory(Path.of(FileStores.folderOf(path)))
        ? Optional.empty()
        : FileStore.super.read(path, mostBytes);
  }

  /** A plain name keeps its spelling, and a glob's matches are absolute. */
  @Override
  public List<FileEntry> match(String pattern) throws IOException {
    Path plain = Path.of(pattern);
    if (Files.isDirectory(plain)) {
      throw ZferryException.setup(
          "%s is a folder. Name its files, or use a pattern such as '%s/*.dat'."
              .formatted(pattern, pattern));
    }
    if (Files.exists(plain, LinkOption.NOFOLLOW_LINKS)) {
      return List.of(entry(pattern));
    }
    List<FileEntry> found = new ArrayList<>();
    Matcher mark = GLOB_MARK.matcher(pattern);
    if (mark.find()) {
      String folder = FileStores.folderOf(pattern.substring(0, mark.start()));
      String glob = pattern.substring(folder.length());
      Path top = Path.of(folder).toAbsolutePath();
      PathMatcher matcher = top.getFileSystem().getPathMatcher("glob:" + glob);
      int depth = glob.contains("**") ? Integer.MAX_VALUE : glob.split("/").length;
      if (Files.isDirectory(top)) {
        collect(top, Path.of(""), depth, matcher, folders(top, glob), found);
      }
    }
    return found;
  }

  /** Matches the folders that a glob passes through by name. */
  private static PathMatcher folders(Path top, String glob) {
    List<PathMatcher> levels = new ArrayList<>();
    for (int slash = glob.indexOf('/'); slash > 0; slash = glob.indexOf('/', slash + 1)) {
      String above = glob.substring(0, slash);
      if (above.lastIndexOf('{') <= above.lastIndexOf('}')) {
        levels.add(top.getFileSystem().getPathMatcher("glob:" + above));
      }
    }
    return name -> levels.stream().anyMatch(level -> level.matches(name));
  }

  private static void collect(
      Path top,
      Path below,
      int depth,
      PathMatcher files,
      PathMatcher folders,
      List<FileEntry> found)
      throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(top.resolve(below))) {
      for (Path entry : entries) {
        Path name = below.resolve(entry.getFileName());
        if (Files.isDirectory(entry)) {
          if (depth > 1) {
            collect(top, name, depth - 1, files, folders, found);
          }
        } else if (files.matches(name)) {
          found.add(entry(entry.toString()));
        } else if (folders.matches(name) && Files.isSymbolicLink(entry) && !Files.exists(entry)) {
          throw brokenLink(entry);
        }
      }
    }
  }

  private static ZferryException brokenLink(Path link) {
    return ZferryException.setup("%s is a link to something that cannot be read.", link);
  }

  /** The version leaves out the device, whose number differs between machines that share a disk. */
  private static FileEntry entry(String path) throws IOException {
    Path file = Path.of(path);
    BasicFileAttributes now;
    try {
      now = Files.readAttributes(file, BasicFileAttributes.class);
    } catch (IOException unreadable) {
      if (Files.isSymbolicLink(file)) {
        throw brokenLink(file);
      }
      throw unreadable;
    }
    String inode = now.fileKey() == null ? "" : " " + Files.getAttribute(file, "unix:ino");
    return new FileEntry(
        path, now.size(), now.isOther() ? "" : now.size() + " " + now.lastModifiedTime() + inode);
  }

  @Override
  public String fileKey(String path) throws IOException {
    Path file = Path.of(path);
    Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    return key == null ? file.toRealPath().toString() : key.toString();
  }

  @Override
  public List<String> list(String folder) throws IOException {
    Path top = Path.of(folder, ".");
    if (!Files.exists(Path.of(folder))) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(top)) {
      return paths
          .filter(path -> !Files.isDirectory(path))
          .map(path -> folder + "/" + top.relativize(path))
          .sorted()
          .toList();
    } catch (UncheckedIOException failed) {
      throw failed.getCause();
    }
  }

  @Override
  public List<FileEntry> listWithSizes(String folder) throws IOException {
    return list(folder).stream().map(path -> new FileEntry(path, new File(path).length())).toList();
  }

  @Override
  public void move(List<String> from, List<String> to) throws IOException {
    for (int i = 0; i < from.size(); i++) {
      if (Files.exists(Path.of(from.get(i)))) {
        createFolderOf(to.get(i));
        rename(Path.of(from.get(i)), to.get(i));
      }
    }
  }

  /** A file from another disk is first copied to this one, so that it too appears in one step. */
  private static void rename(Path from, String to) throws IOException {
    try {
      Files.move(from, Path.of(to), StandardCopyOption.ATOMIC_MOVE);
    } catch (AtomicMoveNotSupportedException otherDisk) {
      try (ScratchFolder near = ScratchFolder.beside(to)) {
        Path copy =
            Files.copy(from, Path.of(near.path(), "copy"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.move(copy, Path.of(to), StandardCopyOption.ATOMIC_MOVE);
      }
      Files.delete(from);
    }
  }

  @Override
  public boolean exists(String path) {
    return Files.exists(Path.of(path), LinkOption.NOFOLLOW_LINKS);
  }

  @Override
  public boolean hasFolderOf(String path) {
    return Files.isDirectory(Path.of(FileStores.folderOf(path)));
  }

  @Override
  public void makePrivate(String path) throws IOException {
    permit(path, "rw-------");
  }

  static void permit(String path, String permissions) throws IOException {
    PosixFileAttributeView view =
        Files.getFileAttributeView(Path.of(path), PosixFileAttributeView.class);
    try {
      if (view != null) {
        view.setPermissions(PosixFilePermissions.fromString(permissions));
      }
    } catch (FileSystemException refused) {
      // Some network and FAT disks have fixed permissions.
      if (!Files.exists(Path.of(path))) {
        throw refused;
      }
    }
  }

  @Override
  public void replace(String path, byte[] bytes, boolean ownerOnly) throws IOException {
    try (ScratchFolder near = ScratchFolder.beside(path)) {
      String draft = near.path() + "/draft";
      FileStore.super.replace(draft, bytes, ownerOnly);
      if (ownerOnly) {
        makePrivate(draft);
      }
      rename(Path.of(draft), path);
    }
  }

  @Override
  public Closeable lock(String path) throws IOException {
    createFolderOf(path);
    return PathLock.take(
        FileStores.folderOf(path) + "." + FileStores.nameOf(path) + ".zferry-lock");
  }

  @Override
  public void delete(List<String> paths) throws IOException {
    for (String path : paths) {
      Files.deleteIfExists(Path.of(path));
    }
  }

  /** Links are deleted, and never followed. */
  @Override
  public void deleteFolder(String folder) throws IOException {
    if (Files.isDirectory(Path.of(folder), LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> paths = Files.walk(Path.of(folder))) {
        delete(paths.sorted(Comparator.reverseOrder()).map(Path::toString).toList());
      }
    }
  }

  /** Adds the file's name to a failure, since a full disk does not say which disk it is. */
  private static final class NamedOutput extends FilterOutputStream {
    private final String path;

    NamedOutput(String path) throws IOException {
      super(Files.newOutputStream(Path.of(path)));
      this.path = path;
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      try {
        out.write(bytes, from, length);
      } catch (IOException failed) {
        throw new IOException(path + ": " + failed.getMessage(), failed);
      }
    }
  }
}
