package io.zferry.cli.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.read.Dataset;
import io.zferry.read.Opener;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One shard of UTF-8 text, compressed or not, read as a header and then chunks of rows. */
final class Shard implements Closeable {
  /** The most bytes in a chunk, and so in a header. */
  static final int CHUNK = 1 << 18;

  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
  private static final int SNIFFED = 16;

  private final String path;
  private final InputStream in;
  private final byte[] buffer = new byte[CHUNK];
  private int start;
  private int end;
  private boolean ended;
  private byte last = '\n';
  private boolean carriageReturns;

  private Shard(String path, InputStream in) {
    this.path = path;
    this.in = in;
  }

  static Shard open(FileEntry file) throws IOException {
    InputStream in = Dataset.of(file, Opener.FILES).open(0, Opener.FILES);
    try {
      Shard shard = new Shard(file.path(), in);
      shard.begin();
      return shard;
    } catch (RuntimeException failed) {
      in.close();
      throw failed;
    }
  }

  private void begin() {
    fill();
    int mark = BYTE_ORDER_MARK.length;
    start = end >= mark && Arrays.equals(buffer, 0, mark, BYTE_ORDER_MARK, 0, mark) ? mark : 0;
    if (IntStream.range(0, Math.min(end, SNIFFED)).anyMatch(i -> buffer[i] == 0)) {
      throw ZferryException.data(
          path + " is not UTF-8 text or gzip. Is it UTF-16, ORC, Parquet or another archive?");
    }
    int lineEnd = firstLineEnd();
    carriageReturns = lineEnd > start && buffer[lineEnd - 1] == '\r';
  }

  /** Takes the first row, with a line end. A shard with no text has none. */
  byte @Nullable [] header() {
    if (start == end) {
      return null;
    }
    int lineEnd = firstLineEnd();
    if (lineEnd < 0 && !ended) {
      throw ZferryException.data(
          path
              + " has no line end outside quotation marks in its first "
              + CHUNK
              + " bytes, so it has no header.");
    }
    byte[] header = take(lineEnd < 0 ? end : lineEnd + 1);
    if (lineEnd < 0) {
      header = Arrays.copyOf(header, header.length + 1);
      last = header[header.length - 1] = '\n';
    }
    return header;
  }

  private int firstLineEnd() {
    boolean quoted = false;
    for (int i = start; i < end; i++) {
      quoted ^= buffer[i] == '"';
      if (buffer[i] == '\n' && !quoted) {
        return i;
      }
    }
    return -1;
  }

  /** The next bytes, in whole characters, or null at the end. The last row gets a line end. */
  byte @Nullable [] next() {
    fill();
    if (start < end) {
      return take(ended ? end : cut());
    }
    if (last == '\n') {
      return null;
    }
    String missing = carriageReturns && last != '\r' ? "\r\n" : "\n";
    last = '\n';
    return missing.getBytes(UTF_8);
  }

  /** After the last line end, or within a very long line before the last character. */
  private int cut() {
    for (int i = end; i > start; i--) {
      if (buffer[i - 1] == '\n') {
        return i;
      }
    }
    int cut = end - 1;
    while (cut > end - 4 && (buffer[cut] & 0xC0) == 0x80) {
      cut--;
    }
    return cut;
  }

  private byte[] take(int until) {
    byte[] taken = Arrays.copyOfRange(buffer, start, until);
    start = until;
    last = buffer[until - 1];
    return taken;
  }

  private void fill() {
    if (!ended) {
      System.arraycopy(buffer, start, buffer, 0, end - start);
      end -= start;
      start = 0;
      try {
        end += in.readNBytes(buffer, end, buffer.length - end);
      } catch (IOException failed) {
        ZferryException cause = FileStores.failure(failed);
        throw cause.reworded("%s cannot be read: %s", path, cause);
      }
      ended = end < buffer.length;
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
