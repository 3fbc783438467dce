package io.zferry.beam.files;

import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import org.apache.beam.sdk.io.FileSystems;

/**
 * Beam sends Cloud Storage no checksum, so on closing this compares the stored MD5 with its own.
 */
final class CheckedUpload extends DigestOutputStream {
  private final String uri;
  private boolean closed;

  CheckedUpload(String uri, OutputStream upload) {
    super(upload, md5());
    this.uri = uri;
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    HttpFailures.classified(
        uri,
        () -> {
          super.close();
          return uri;
        });
    String stored = FileSystems.matchSingleFileSpec(uri).checksum();
    if (stored != null && !stored.equals(Base64.getEncoder().encodeToString(digest.digest()))) {
      throw new IOException(uri + " was damaged in transit, so its MD5 checksum does not match");
    }
  }

  private static MessageDigest md5() {
    try {
      return MessageDigest.getInstance("MD5");
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
