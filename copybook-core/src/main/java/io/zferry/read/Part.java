package io.zferry.read;

import io.zferry.files.FileEntry;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One file of a dataset. It starts and ends between records.
 *
 * @param bytes its uncompressed size, or {@link #UNKNOWN_SIZE} for a compressed file that stands
 *     alone
 * @param crc32c the checksum that its uncompressed bytes must have, where the sender gave one
 * @param version as in {@link FileEntry}
 */
public record Part(
    String path, long bytes, FileCompression compression, @Nullable Integer crc32c, String version)
    implements Serializable {
  public static final long UNKNOWN_SIZE = FileEntry.UNKNOWN_SIZE;

  /** A part that was shipped. */
  public Part(String path, long bytes, boolean gzip, @Nullable Integer crc32c) {
    this(path, bytes, gzip ? FileCompression.GZIP : FileCompression.NONE, crc32c, "");
  }

  boolean isCompressed() {
    return compression != FileCompression.NONE;
  }

  FileEntry file() {
    return new FileEntry(path, bytes, version);
  }
}
