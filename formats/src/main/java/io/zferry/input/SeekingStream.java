package io.zferry.input;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.TaggedIOException;
import org.apache.commons.io.input.TaggedInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.jspecify.annotations.Nullable;

/** A file that is opened anew at each position that a library seeks. */
final class SeekingStream extends FSInputStream {
  /** The JDK copies each read through a direct buffer of its size. */
  private static final int MOST_READ = 1 << 19;

  private final RowFile file;
  private @Nullable InputStream in;
  private long position;

  SeekingStream(RowFile file) {
    this.file = file;
  }

  private InputStream stream() throws IOException {
    if (in == null) {
      // The tag tells a failure of the file system from a library's complaint about the contents.
      try {
        in = new TaggedInputStream(file.opener().open(file.entry(), position));
      } catch (IOException failed) {
        throw new TaggedIOException(failed, file.name());
      }
    }
    return in;
  }

  @Override
  public void seek(long to) throws IOException {
    if (to != position) {
      close();
      position = to;
    }
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public boolean seekToNewSource(long to) {
    return false;
  }

  @Override
  public int read() throws IOException {
    int value = stream().read();
    position += value < 0 ? 0 : 1;
    return value;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = stream().read(bytes, offset, Math.min(length, MOST_READ));
    position += Math.max(0, count);
    return count;
  }

  /** ORC reads only by position, so the stream stays where the next read is likely to start. */
  @Override
  public int read(long from, byte[] bytes, int offset, int length) throws IOException {
    seek(from);
    return read(bytes, offset, length);
  }

  @Override
  public void close() throws IOException {
    if (in != null) {
      in.close();
      in = null;
    }
  }
}
