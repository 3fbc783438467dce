package io.zferry.files;

import io.zferry.error.ZferryException;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.StandardCopyOption;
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

  @Override
  public InputStream open(String path, long position) throws IOException {
    FileChannel channel = FileChannel.open(Path.of(path));
    // A pipe has no position.
    return Channels.newInputStream(position > 0 ? channel.position(position) : channel);
  }

  @Override
  public OutputStream create(String path) throws IOException {
    createFolderOf(path);
    return new BufferedOutputStream(new NamedOutput(path));
  }

  private static void createFolderOf(String path) throws IOException {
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
    if (Files.exists(plain)) {
      return List.of(new FileEntry(pattern, Files.size(plain)));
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
        collect(top, Path.of(""), depth, matcher, found);
      }
    }
    return found;
  }

  private static void collect(
      Path top, Path below, int depth, PathMatcher matcher, List<FileEntry> found)
      throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(top.resolve(below))) {
      for (Path entry : entries) {
        Path name = below.resolve(entry.getFileName());
        if (!Files.isDirectory(entry)) {
          if (matcher.matches(name)) {
            found.add(new FileEntry(entry.toString(), Files.size(entry)));
          }
        } else if (depth > 1) {
          collect(top, name, depth - 1, matcher, found);
        }
      }
    }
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
    }
  }

  @Override
  public void move(List<String> from, List<String> to) throws IOException {
    for (int i = 0; i < from.size(); i++) {
      if (Files.exists(Path.of(from.get(i)))) {
        createFolderOf(to.get(i));
        Files.move(Path.of(from.get(i)), Path.of(to.get(i)), StandardCopyOption.ATOMIC_MOVE);
      }
    }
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
