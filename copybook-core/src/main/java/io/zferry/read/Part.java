package io.zferry.read;

import io.zferry.files.FileEntry;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One file of a dataset. It starts and ends between records.
 *
 * @param bytes its uncompressed size, or {@link #UNKNOWN_SIZE} for a gzip file that stands alone
 * @param crc32c the checksum that its uncompressed bytes must have, where the sender gave one
 */
public record Part(String path, long bytes, boolean gzip, @Nullable Integer crc32c)
    implements Serializable {
  public static final long UNKNOWN_SIZE = FileEntry.UNKNOWN_SIZE;
}
