package io.zferry.zos.doctor;

import io.zferry.cloud.storage.Bucket;
import io.zferry.error.ZferryException;
import io.zferry.run.manifest.Staging;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;

/** The one folder in which the checks write. A lifecycle rule clears it if they are killed. */
public final class CheckFolder {
  private final Bucket bucket;
  private final Staging staging;
  private boolean written;

  public CheckFolder(Bucket bucket, Staging site) {
    this.bucket = bucket;
    staging = new Staging(site.temporary() + "doctor-" + UUID.randomUUID());
  }

  public Bucket bucket() {
    return bucket;
  }

  /** The folder as a staging folder, so that the site's own ledger and raw copies are not used. */
  public Staging staging() {
    return staging;
  }

  /** Whether anything may have to be deleted. */
  public boolean isUsed() {
    return written;
  }

  /** Writes, reads, lists and deletes an object. */
  public String check() throws IOException {
    String uri = staging.uri() + "/sample.dat";
    Bucket.Stored object = bucket.upload(uri, ByteBuffer.wrap(Sample.bytes()));
    written = true;
    try (InputStream in = bucket.open(object)) {
      if (!Arrays.equals(in.readAllBytes(), Sample.bytes())) {
        throw ZferryException.data("%s has other bytes than those that were sent.", uri);
      }
    }
    if (!bucket.versions(staging.uri() + "/").contains(object.version())) {
      throw ZferryException.service("%s was written, but is not listed.", uri);
    }
    bucket.delete(object.version());
    return "Wrote, read, listed and deleted an object in " + staging.uri();
  }

  public String delete() {
    bucket.versions(staging.uri() + "/").forEach(bucket::delete);
    return "Deleted " + staging.uri();
  }
}
