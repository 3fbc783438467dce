package io.zferry.cloud.storage;

import com.google.api.client.http.GenericUrl;
import com.google.api.client.http.HttpRequest;
import com.google.api.client.http.HttpResponse;
import com.google.api.client.http.HttpResponseException;
import com.google.api.client.http.json.JsonHttpContent;
import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.StorageObject;
import io.zferry.error.ZferryException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * An object of any size, which appears when this is closed. A small one takes one request, and a
 * large one a resumable session. The client's own sessions only pull from an InputStream.
 */
final class ObjectOutput extends OutputStream {
  /** Each chunk but the last is a multiple of this. */
  private static final int QUANTUM = 256 << 10;

  private static final int CHUNK = 32 * QUANTUM;
  private static final int INCOMPLETE = 308;
  private static final Set<Integer> SESSION_EXPIRED = Set.of(404, 410);

  private final StorageCalls calls;
  private final StorageObject stated;
  private final String what;
  private final CRC32C checksum = new CRC32C();
  private byte[] chunk = new byte[16 << 10];
  private int held;
  private long start;
  private long stored;
  private @Nullable GenericUrl session;

  /** Also set after a failure, so that closing does not store a part of the object. */
  private boolean closed;

  ObjectOutput(StorageCalls calls, StorageObject stated, String what) {
    this.calls = calls;
    this.stated = stated;
    this.what = what;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (closed) {
      throw new IOException(what + " failed: the upload has ended.");
    }
    for (int done = 0; done < length; ) {
      if (held == CHUNK) {
        closed = true;
        send(false);
        closed = false;
      } else if (held == chunk.length) {
        chunk = Arrays.copyOf(chunk, held * 2);
      }
      int taken = Math.min(chunk.length - held, length - done);
      System.arraycopy(bytes, offset + done, chunk, held, taken);
      held += taken;
      done += taken;
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      send(true);
    }
  }

  private void send(boolean last) {
    checksum.update(chunk, 0, held);
    if (last && session == null) {
      stated.setCrc32c(StorageCalls.base64((int) checksum.getValue()));
      calls.call(what, () -> calls.insert(stated, ByteBuffer.wrap(chunk, 0, held), null));
      return;
    }
    if (session == null) {
      session = calls.call(what, this::begin);
    }
    while (stored < start + held) {
      stored = calls.call(what, () -> put(last));
    }
    start += held;
    held = 0;
  }

  private GenericUrl begin() throws IOException {
    Storage api = calls.api();
    String path = "upload/" + api.getServicePath() + "b/" + stated.getBucket() + "/o";
    HttpResponse response =
        api.getRequestFactory()
            .buildPostRequest(
                new GenericUrl(api.getRootUrl() + path + "?uploadType=resumable"),
                new JsonHttpContent(api.getJsonFactory(), stated))
            .execute();
    response.ignore();
    return new GenericUrl(response.getHeaders().getLocation());
  }

  /** Returns how many bytes the service has stored, which may be fewer than were sent. */
  private long put(boolean last) throws IOException {
    int from = (int) (stored - start) / QUANTUM * QUANTUM;
    long end = start + held;
    HttpRequest request =
        calls
            .api()
            .getRequestFactory()
            .buildPutRequest(session, new WholeBuffer(ByteBuffer.wrap(chunk, from, held - from)))
            .setThrowExceptionOnExecuteError(false);
    request
        .getHeaders()
        .setContentRange("bytes " + (start + from) + "-" + (end - 1) + "/" + (last ? end : "*"))
        .set(
            "x-goog-hash",
            last ? "crc32c=" + StorageCalls.base64((int) checksum.getValue()) : null);
    HttpResponse response = request.execute();
    if (response.getStatusCode() != INCOMPLETE && !(last && response.isSuccessStatusCode())) {
      HttpResponseException refused = new HttpResponseException(response);
      // The earlier chunks are no longer in memory, so only a new run can recover from these two.
      if (StorageCalls.isChecksumMismatch(refused)) {
        throw ZferryException.service("%s failed: %s.", what, StorageCalls.DAMAGED);
      }
      if (SESSION_EXPIRED.contains(refused.getStatusCode())) {
        throw ZferryException.service("%s failed: the upload session has expired.", what);
      }
      throw refused;
    }
    response.ignore();
    if (response.isSuccessStatusCode()) {
      return end;
    }
    String range = response.getHeaders().getRange();
    long reached = range == null ? 0 : Long.parseLong(range.substring(range.indexOf('-') + 1)) + 1;
    if (reached <= stored || last && reached >= end) {
      throw new IOException("the service stored none of the bytes that were sent");
    }
    return reached;
  }
}
