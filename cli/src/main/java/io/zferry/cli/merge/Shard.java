package io.zferry.cli.merge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.TaggedIOException;
import org.apache.commons.io.input.TaggedInputStream;
import org.jspecify.annotations.Nullable;

/** One shard of UTF-8 text, gzipped or not, read as a header and then chunks of rows. */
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

  static Shard open(String path) throws IOException {
    InputStream file =
        new BufferedInputStream(new TaggedInputStream(FileStores.open(path, 0)), 1 << 16);
    try {
      file.mark(2);
      byte[] magic = file.readNBytes(2);
      file.reset();
      // Unlike the JDK's, this reader refuses a damaged member after the first.
      Shard shard =
          new Shard(
              path,
              GzipCompressorInputStream.matches(magic, magic.length)
                  ? GzipCompressorInputStream.builder()
                      .setInputStream(file)
                      .setDecompressConcatenated(true)
                      .get()
                  : file);
      shard.begin(magic.length < 2);
      return shard;
    } catch (IOException failed) {
      file.close();
      throw unreadable(path, failed);
    } catch (RuntimeException failed) {
      file.close();
      throw failed;
    }
  }

  private void begin(boolean tiny) {
    if (tiny && path.endsWith(".gz")) {
      throw ZferryException.data(path + " is too short for a gzip header. Was it copied in full?");
    }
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
        throw unreadable(path, failed);
      }
      ended = end < buffer.length;
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** The file system's errors are tagged. Any other comes from gzip, so the shard is damaged. */
  private static ZferryException unreadable(String path, IOException failed) {
    if (failed instanceof TaggedIOException tagged) {
      ZferryException cause = FileStores.failure(requireNonNull(tagged.getCause()));
      return cause.reworded("%s cannot be read: %s", path, cause);
    }
    String reason = failed instanceof EOFException ? "it is cut short" : failed.getMessage();
    return ZferryException.data("%s cannot be read: %s", path, reason).causedBy(failed);
  }
}
