package io.zferry.files;

/** A file and its size. */
public record FileEntry(String path, long size) {
  /** The size of a file that its store decompresses. Such a file is read from its start. */
  public static final long UNKNOWN_SIZE = 1L << 60;
}
