package io.zferry.read;

import io.zferry.files.FileEntry;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one dataset: a file, or the parts in which it was shipped. Offsets count through the
 * uncompressed parts, as if they were one file.
 *
 * @param records how many records it must have, where the sender counted them
 */
public record Dataset(String name, List<Part> parts, @Nullable Long records)
    implements Serializable {
  /** A dataset that is one file, plain or compressed. */
  public static Dataset of(FileEntry file, Opener opener) throws IOException {
    FileCompression compression = FileCompression.of(file, opener);
    long bytes = compression == FileCompression.NONE ? file.size() : Part.UNKNOWN_SIZE;
    return new Dataset(
        file.path(),
        List.of(new Part(file.path(), bytes, compression, null, file.version())),
        null);
  }

  /** Its size, or {@link Part#UNKNOWN_SIZE}. */
  public long bytes() {
    return parts.stream().mapToLong(Part::bytes).sum();
  }

  /** Its bytes from {@code offset} on. Each part is opened when the reader gets to it. */
  public InputStream open(long offset, Opener opener) {
    return new PartsStream(parts, offset, opener);
  }
}
