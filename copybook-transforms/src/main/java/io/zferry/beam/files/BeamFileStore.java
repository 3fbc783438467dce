package io.zferry.beam.files;

import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStore;
import io.zferry.parallel.OrderedTasks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.io.fs.MoveOptions.StandardMoveOptions;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.util.MimeTypes;

/** Files that have a URI, such as gs://, through the file systems that Beam has registered. */
public final class BeamFileStore implements FileStore {
  private static final String GCS = "gs://";
  private static final int THREADS = 32;

  @Override
  public InputStream open(String path, long position) throws IOException {
    ReadableByteChannel channel = HttpFailures.classified(path, () -> FileSystems.open(file(path)));
    if (position > 0) {
      ((SeekableByteChannel) channel).position(position);
    }
    return Channels.newInputStream(channel);
  }

  @Override
  public OutputStream create(String path) throws IOException {
    OutputStream out = Channels.newOutputStream(FileSystems.create(file(path), MimeTypes.BINARY));
    return path.startsWith(GCS) ? new CheckedUpload(path, out) : out;
  }

  @Override
  public List<FileEntry> match(String pattern) throws IOException {
    requireScheme(pattern);
    return OrderedTasks.map(
        listed(pattern), pattern.startsWith(GCS) ? THREADS : 1, BeamFileStore::sized);
  }

  private static List<FileEntry> listed(String pattern) throws IOException {
    return HttpFailures.classified(
            pattern, () -> FileSystems.match(pattern, EmptyMatchTreatment.ALLOW).metadata())
        .stream()
        .filter(found -> !found.resourceId().isDirectory())
        .map(BeamFileStore::entry)
        .toList();
  }

  /** Beam shows no generation, and cannot look up a name that reads as a glob. */
  private static FileEntry entry(MatchResult.Metadata found) {
    String path = found.resourceId().toString();
    String version = found.sizeBytes() + " " + found.lastModifiedMillis() + " " + found.checksum();
    return new FileEntry(
        path,
        found.sizeBytes(),
        FileSystems.hasGlobWildcard(path) || path.contains("[") ? "" : version);
  }

  @Override
  public void requireUnchanged(FileEntry listed) throws IOException {
    if (!listed.version().isEmpty()
        && listed(listed.path()).stream()
            .noneMatch(now -> now.version().equals(listed.version()))) {
      throw listed.changed();
    }
  }

  /** Beam lists a gzip-encoded object with its compressed size, and only its channel shows this. */
  private static FileEntry sized(FileEntry listed) throws IOException {
    if (!listed.path().startsWith(GCS)) {
      return listed;
    }
    try (ReadableByteChannel channel = FileSystems.open(file(listed.path()))) {
      return channel instanceof SeekableByteChannel object && object.size() == Long.MAX_VALUE
          ? new FileEntry(listed.path(), FileEntry.UNKNOWN_SIZE, listed.version())
          : listed;
    }
  }

  @Override
  public List<String> list(String folder) throws IOException {
    return listed(folder + "/**").stream().map(FileEntry::path).toList();
  }

  @Override
  public void move(List<String> from, List<String> to) throws IOException {
    FileSystems.rename(files(from), files(to), StandardMoveOptions.IGNORE_MISSING_FILES);
  }

  @Override
  public void delete(List<String> paths) throws IOException {
    FileSystems.delete(files(paths), StandardMoveOptions.IGNORE_MISSING_FILES);
  }

  private static ResourceId file(String path) {
    requireScheme(path);
    return FileSystems.matchNewResource(path, false);
  }

  private static void requireScheme(String path) {
    String scheme = path.substring(0, path.indexOf("://") + 3);
    try {
      FileSystems.matchNewResource(scheme + "bucket/", true);
    } catch (IllegalArgumentException unregistered) {
      throw ZferryException.setup("Paths may be local or gs://, and not %s.", scheme)
          .causedBy(unregistered);
    }
  }

  private static List<ResourceId> files(List<String> paths) {
    return paths.stream().map(BeamFileStore::file).toList();
  }
}
