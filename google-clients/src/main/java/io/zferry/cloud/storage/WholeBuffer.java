package io.zferry.cloud.storage;

import com.google.api.client.http.AbstractInputStreamContent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** A request's body, written in one piece so that every TLS record is full. */
final class WholeBuffer extends AbstractInputStreamContent {
  private final byte[] array;
  private final int offset;
  private final int length;

  WholeBuffer(ByteBuffer bytes) {
    super("application/octet-stream");
    array = bytes.array();
    offset = bytes.arrayOffset() + bytes.position();
    length = bytes.remaining();
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    out.write(array, offset, length);
  }

  @Override
  public InputStream getInputStream() {
    return new ByteArrayInputStream(array, offset, length);
  }

  @Override
  public long getLength() {
    return length;
  }

  @Override
  public boolean retrySupported() {
    return true;
  }
}
