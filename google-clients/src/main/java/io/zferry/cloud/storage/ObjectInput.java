package io.zferry.cloud.storage;

import com.google.api.client.http.HttpResponse;
import com.google.api.services.storage.Storage;
import io.zferry.error.ZferryException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The stored bytes of one generation of an object. After an error it resumes where it stopped. If
 * it began at the first byte, it returns the last one only if the object's checksum matches.
 */
final class ObjectInput extends InputStream {
  private static final int PARTIAL_CONTENT = 206;

  private final StorageCalls calls;
  private final Bucket.Stored object;
  private final String what;
  private final CRC32C checksum = new CRC32C();
  private @Nullable HttpResponse response;
  private final boolean whole;
  private long position;

  ObjectInput(StorageCalls calls, Bucket.Stored object, long start) {
    position = Math.min(start, object.size());
    whole = start == 0;
    this.calls = calls;
    this.object = object;
    what = "Reading " + object.version().uri();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (length == 0 || position == object.size()) {
      return length == 0 ? 0 : -1;
    }
    int taken = calls.call(what, () -> take(bytes, offset, Math.min(length, available())));
    checksum.update(bytes, offset, taken);
    position += taken;
    if (whole && position == object.size() && (int) checksum.getValue() != object.crc32c()) {
      throw ZferryException.service("%s failed: %s.", what, StorageCalls.DAMAGED);
    }
    return taken;
  }

  private int take(byte[] bytes, int offset, int length) throws IOException {
    try {
      if (response == null) {
        response = request();
        // A server may ignore a range, and then sends the object from its start.
        if (response.getStatusCode() != PARTIAL_CONTENT) {
          response.getContent().skipNBytes(position);
        }
      }
      int taken = response.getContent().read(bytes, offset, length);
      if (taken < 0) {
        throw new EOFException("the reply ended early");
      }
      return taken;
    } catch (IOException failed) {
      close();
      throw failed;
    }
  }

  // The client accepts gzip, so the service does not decompress a gzip-encoded object.
  private HttpResponse request() throws IOException {
    ObjectName name = ObjectName.of(object.version().uri());
    Storage.Objects.Get get =
        calls
            .api()
            .objects()
            .get(name.bucket(), name.name())
            .setGeneration(object.version().generation());
    get.setReturnRawInputStream(true);
    get.getRequestHeaders().setRange(position == 0 ? null : "bytes=" + position + "-");
    return get.executeMedia();
  }

  /** All that is left, since GZIPInputStream would take a pause between two members for the end. */
  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, object.size() - position);
  }

  @Override
  public void close() throws IOException {
    HttpResponse open = response;
    response = null;
    if (open != null && position < object.size()) {
      open.disconnect();
    }
  }
}
