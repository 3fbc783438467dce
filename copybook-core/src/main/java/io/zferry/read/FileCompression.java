package io.zferry.read;

import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;

/** How an input file is compressed. Its first bytes say so, whatever it is called. */
public enum FileCompression {
  NONE("plain", "(?!)"),
  GZIP("gzip", "1f8b08"),
  BZIP2("bzip2", "425a683[1-9](314159265359|177245385090)"),
  /** A frame, or the skippable one with which parallel compressors start. */
  ZSTANDARD("Zstandard", "28b52ffd|502a4d1804000000");

  private static final Pattern EXTENSION = Pattern.compile("(?i)\\.(gz|bz2|zstd?)$");

  /** No compressed file is shorter. */
  private static final int LEAST_BYTES = 9;

  private static final int BUFFER = 1 << 16;

  private final String title;
  private final String magic;

  FileCompression(String title, String magic) {
    this.title = title;
    this.magic = magic;
  }

  /** Looks at a file's first bytes. */
  public static FileCompression of(FileEntry file, Opener opener) throws IOException {
    byte[] first;
    try (InputStream in = opener.open(file, 0)) {
      first = in.readNBytes(Archive.SIGNATURE_BYTES);
    }
    if (file.size() == 0 && first.length > 0) {
      throw ZferryException.setup(
          "%s is a pipe or device. Parallel reading needs a file: save the data first.",
          file.path());
    }
    boolean named = EXTENSION.matcher(file.path()).find();
    if (named && file.size() < LEAST_BYTES) {
      throw ZferryException.data(
          "%s has %d bytes, too few for a compressed file. Its transfer failed: send it again.",
          file.path(), file.size());
    }
    String hex = HexFormat.of().formatHex(first);
    // Whoever reads records or rows refuses a host's archives. To join their pieces is in order.
    Optional<Archive> archive = Archive.of(first, file.size()).filter(found -> !found.isOfHost());
    if (archive.isPresent()) {
      throw archive.get().refusal(file.path());
    }
    FileCompression found =
        Stream.of(values())
            .filter(each -> hex.matches("(" + each.magic + ").*"))
            .findFirst()
            .orElse(NONE);
    // A binary key can begin with gzip's three bytes.
    return found == GZIP && !named && !isGzip(file, opener) ? NONE : found;
  }

  private static boolean isGzip(FileEntry file, Opener opener) throws IOException {
    try (InputStream stored = opener.open(file, 0);
        InputStream unpacked = new GZIPInputStream(stored)) {
      unpacked.readNBytes(1);
      return true;
    } catch (EOFException cutShort) {
      return true;
    } catch (ZipException notGzip) {
      return false;
    }
  }

  /** A file's name without .gz and the like. */
  public static String withoutExtension(String path) {
    return EXTENSION.matcher(path).replaceFirst("");
  }

  /** Unlike the JDK's reader, these never end silently between two members. */
  InputStream decompress(InputStream stored, String path) throws IOException {
    if (this == ZSTANDARD && !ZstdUtils.isZstdCompressionAvailable()) {
      throw ZferryException.setup(
          "%s is compressed with Zstandard, which needs com.github.luben:zstd-jni on the class path.",
          path);
    }
    InputStream in = new BufferedInputStream(stored, BUFFER);
    return switch (this) {
      case NONE -> in;
      case GZIP ->
          GzipCompressorInputStream.builder()
              .setInputStream(in)
              .setDecompressConcatenated(true)
              .get();
      case BZIP2 -> new BZip2CompressorInputStream(in, true);
      case ZSTANDARD -> new ZstdCompressorInputStream(lastByteApart(in));
    };
  }

  /**
   * zstd-jni overlooks a frame that is cut short if it arrives in one read with the end of the
   * frame before it. It notices when the last byte comes alone.
   */
  private static InputStream lastByteApart(InputStream in) {
    return new PushbackInputStream(in) {
      @Override
      public int read(byte[] bytes, int from, int length) throws IOException {
        int read = super.read(bytes, from, length);
        if (read > 1) {
          unread(bytes[from + --read]);
        }
        return read;
      }
    };
  }

  ZferryException damaged(String path) {
    return ZferryException.data(
        "%s is not a complete, valid %s file. Send it again, in binary.", path, title);
  }
}
