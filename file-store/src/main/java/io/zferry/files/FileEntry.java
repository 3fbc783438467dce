package io.zferry.files;

import io.zferry.error.ZferryException;

/**
 * A file as it was when it was listed.
 *
 * @param version differs once the file has been replaced or changed. Empty where it is not known
 */
public record FileEntry(String path, long size, String version) {
  /** The size of a file that its store decompresses. Such a file is read from its start. */
  public static final long UNKNOWN_SIZE = 1L << 60;

  public FileEntry(String path, long size) {
    this(path, size, "");
  }

  /** The error for a file that is no longer as it was listed. */
  public ZferryException changed() {
    return ZferryException.setup(
        "%s was changed, replaced or deleted during the run. Run again when the file is complete.",
        path);
  }
}
