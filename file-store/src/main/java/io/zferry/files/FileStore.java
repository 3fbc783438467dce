package io.zferry.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.ZferryException;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;

/** A place that holds files by name: the local disks, or Cloud Storage. */
public interface FileStore {
  /** A file's bytes from {@code position} on. */
  InputStream open(String path, long position) throws IOException;

  /** The same, from the version that was listed. Opening and closing fail if it has changed. */
  default InputStream open(FileEntry listed, long position) throws IOException {
    requireUnchanged(listed);
    return new FilterInputStream(open(listed.path(), position)) {
      @Override
      public void close() throws IOException {
        super.close();
        requireUnchanged(listed);
      }
    };
  }

  default void requireUnchanged(FileEntry listed) throws IOException {
    if (!listed.version().isEmpty()
        && match(listed.path()).stream()
            .noneMatch(
                now ->
                    now.path().equals(listed.path()) && now.version().equals(listed.version()))) {
      throw listed.changed();
    }
  }

  /** What is equal for all the names of one file, its links too. */
  default String fileKey(String path) throws IOException {
    return path;
  }

  /** Creates or replaces a file, and the folders above it. */
  OutputStream create(String path) throws IOException;

  /** The files that a name or glob stands for, in any order. */
  List<FileEntry> match(String pattern) throws IOException;

  /** The files in a folder and in the folders below it. */
  List<String> list(String folder) throws IOException;

  /** Moves files over any that are there. A repeat skips those that have been moved. */
  void move(List<String> from, List<String> to) throws IOException;

  /** Deletes those of the files that exist. */
  void delete(List<String> paths) throws IOException;

  /** Deletes a folder and all that it holds. */
  default void deleteFolder(String folder) throws IOException {
    delete(list(folder));
  }

  default void write(String path, String text) throws IOException {
    try (OutputStream out = create(path)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** A small file's bytes, or nothing if there is no such file. */
  default Optional<byte[]> read(String path, int mostBytes) throws IOException {
    try (InputStream in = open(path, 0)) {
      byte[] bytes = in.readNBytes(mostBytes + 1);
      if (bytes.length > mostBytes) {
        throw ZferryException.setup(
            path + " is larger than the limit of " + mostBytes + " bytes for such a file.");
      }
      return Optional.of(bytes);
    } catch (FileNotFoundException | NoSuchFileException absent) {
      return Optional.empty();
    }
  }

  default boolean exists(String path) throws IOException {
    return match(path).stream().anyMatch(found -> found.path().equals(path));
  }

  /** Whether the folder that would hold this file exists. A bucket needs no folders. */
  default boolean hasFolderOf(String path) {
    return true;
  }

  /** Lets only its owner read a file. In a bucket, the bucket's own policy decides. */
  default void makePrivate(String path) throws IOException {}

  /** Writes a small file in one step, so that a reader sees the old contents or the new. */
  default void replace(String path, byte[] bytes, boolean ownerOnly) throws IOException {
    try (OutputStream out = create(path)) {
      out.write(bytes);
    }
  }

  /** Waits until no other run holds the lock for this path. A bucket has no locks. */
  default Closeable lock(String path) throws IOException {
    return () -> {};
  }

  /** The files that {@link #list} gives, with their sizes. */
  default List<FileEntry> listWithSizes(String folder) throws IOException {
    return match(folder + "/**");
  }
}
