package io.zferry.read;

import io.zferry.error.ZferryException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.TaggedIOException;
import org.apache.commons.io.input.TaggedInputStream;
import org.jspecify.annotations.Nullable;

/** The uncompressed bytes of a dataset's parts, one after the other. */
final class PartsStream extends InputStream {

  private final Iterator<Part> parts;
  private final Opener opener;
  private long skip;
  private InputStream current = InputStream.nullInputStream();
  private String path = "";
  private FileCompression compression = FileCompression.NONE;

  /** The bytes that the current file still has by its size, if no checksum covers it. */
  private long left = Part.UNKNOWN_SIZE;

  /** The file that is being unpacked. Failures that are not its own are damage. */
  private @Nullable TaggedInputStream stored;

  PartsStream(List<Part> parts, long offset, Opener opener) {
    this.parts = parts.iterator();
    this.opener = opener;
    skip = offset;
  }

  @Override
  public int read(byte[] buffer, int start, int length) throws IOException {
    try {
      int read = current.read(buffer, start, length);
      while (read < 0 && parts.hasNext()) {
        Part part = parts.next();
        if (skip > 0 && skip >= part.bytes()) {
          skip -= part.bytes();
        } else {
          open(part);
          read = current.read(buffer, start, length);
        }
      }
      left -= Math.max(0, read);
      // A reader stops at the stated size, and would lose the rest without a word.
      if (left < 0 || left == 0 && read > 0 && current.read() >= 0) {
        throw ZferryException.setup(
            "%s has more bytes than it had when the run started. Run again when the file is complete.",
            path);
      }
      return read;
    } catch (IOException damaged) {
      if (stored == null || stored.isCauseOf(damaged)) {
        throw damaged instanceof TaggedIOException tagged ? tagged.getCause() : damaged;
      }
      throw compression.damaged(path).causedBy(damaged);
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
  }

  private void open(Part part) throws IOException {
    current.close();
    path = part.path();
    stored = null;
    left = part.crc32c() == null ? part.bytes() - skip : Part.UNKNOWN_SIZE;
    compression = part.compression();
    current = opener.open(part.file(), part.isCompressed() ? 0 : skip);
    if (part.isCompressed()) {
      stored = new TaggedInputStream(current);
      current = compression.decompress(stored, path);
      current.skipNBytes(skip);
    }
    skip = 0;
  }

  @Override
  public void close() throws IOException {
    current.close();
  }
}
