package io.zferry.testkit.storage;

import com.google.gson.JsonObject;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import io.zferry.testkit.Service;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cloud Storage's JSON API. A test reaches the same objects by their gs:// URIs. They are in
 * memory, unless the variable {@value #EXTERNAL} gives the address of another server.
 */
public final class StorageService implements Service {
  public static final String EXTERNAL = "ZFERRY_TEST_STORAGE";

  private static final Pattern URI = Pattern.compile("gs://([^/]+)/?(.*)");

  private final StorageFaults faults = new StorageFaults();
  private final Backend backend =
      Optional.ofNullable(System.getenv(EXTERNAL))
          .filter(address -> !address.isEmpty())
          .<Backend>map(
              address -> new ExternalBackend(address, System.getenv(EXTERNAL + "_FAULTS"), faults))
          .orElseGet(() -> new MemoryBackend(faults));

  private record Place(String bucket, String name) {
    static Place of(String uri) {
      Matcher parts = URI.matcher(uri);
      if (!parts.matches()) {
        throw ApiError.invalid("Not a gs:// URI: " + uri);
      }
      return new Place(parts.group(1), parts.group(2));
    }
  }

  public StorageService attachTo(GoogleStandIn server) {
    for (String kind : List.of("", "/upload", "/download", "/batch")) {
      server.attach(kind + "/storage/v1", this);
    }
    return this;
  }

  public StorageService addBucket(String name) {
    backend.addBucket(name);
    return this;
  }

  /** Gives a bucket a default Cloud KMS key, for the objects that are written from now on. */
  public StorageService encryptByDefault(String bucket) {
    memory().buckets.encryptByDefault(bucket);
    return this;
  }

  /** Keeps only the size and checksum of an upload that is longer than this. */
  public StorageService discardAbove(long bytes) {
    memory().uploads.keepLimit = bytes;
    return this;
  }

  /** Gives upload sessions https addresses, for a server behind a TLS front. */
  public StorageService behindTls() {
    memory().uploads.scheme = "https";
    return this;
  }

  public StorageFaults faults() {
    return faults;
  }

  /** An object's bytes, or null where there is none. */
  public byte @Nullable [] read(String uri) {
    Place place = Place.of(uri);
    return backend.read(place.bucket(), place.name());
  }

  public void write(String uri, byte[] bytes) {
    write(uri, new JsonObject(), bytes);
  }

  /** Stores bytes compressed, with {@code Content-Encoding: gzip}, as {@code gsutil cp -Z} does. */
  public void writeGzipEncoded(String uri, byte[] bytes) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(compressed)) {
      out.write(bytes);
    }
    JsonObject stated = new JsonObject();
    stated.addProperty("contentEncoding", "gzip");
    write(uri, stated, compressed.toByteArray());
  }

  private void write(String uri, JsonObject stated, byte[] bytes) {
    Place place = Place.of(uri);
    backend.write(place.bucket(), place.name(), stated, bytes);
  }

  public void delete(String uri) {
    Place place = Place.of(uri);
    backend.delete(place.bucket(), place.name());
  }

  /** The CRC32C of the bytes that arrived, also where they were not kept. */
  public int crc32c(String uri) {
    return ByteBuffer.wrap(Base64.getDecoder().decode(property(uri, "crc32c"))).getInt();
  }

  public long size(String uri) {
    return Long.parseLong(property(uri, "size"));
  }

  private String property(String uri, String name) {
    Place place = Place.of(uri);
    return memory().buckets.get(place.bucket(), place.name(), Parameters.NONE).get(name);
  }

  /** Makes an object look as if it had been written this long ago. */
  public void backdate(String uri, Duration age) {
    Place place = Place.of(uri);
    memory().buckets.backdate(place.bucket(), place.name(), Instant.now().minus(age));
  }

  /** The URIs that start with a prefix, in order. */
  public List<String> list(String prefix) {
    String bucket = Place.of(prefix).bucket();
    return backend.names(bucket).stream()
        .map(name -> "gs://" + bucket + "/" + name)
        .filter(uri -> uri.startsWith(prefix))
        .toList();
  }

  @Override
  public boolean needsToken(Request request) {
    return request.parameter("upload_id") == null && !request.path().startsWith("/batch");
  }

  @Override
  public Reply handle(Request request) throws IOException {
    return backend.handle(request);
  }

  private MemoryBackend memory() {
    if (backend instanceof MemoryBackend memory) {
      return memory;
    }
    throw new IllegalStateException("This test cannot run with " + EXTERNAL + " set.");
  }
}
