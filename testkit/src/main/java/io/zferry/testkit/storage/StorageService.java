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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Cloud Storage's JSON API, in memory. A test reaches the same objects by their gs:// URIs. */
public final class StorageService implements Service {
  private static final Pattern URI = Pattern.compile("gs://([^/]+)/?(.*)");

  private final Buckets buckets = new Buckets();
  private final StorageFaults faults = new StorageFaults();
  private final Uploads uploads = new Uploads(buckets, faults);
  private final ObjectCalls calls = new ObjectCalls(buckets, faults);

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
    buckets.add(name);
    return this;
  }

  /** Gives a bucket a default Cloud KMS key, for the objects that are written from now on. */
  public StorageService encryptByDefault(String bucket) {
    buckets.encryptByDefault(bucket);
    return this;
  }

  /** Keeps only the size and checksum of an upload that is longer than this. */
  public StorageService discardAbove(long bytes) {
    uploads.keepLimit = bytes;
    return this;
  }

  /** Gives upload sessions https addresses, for a server behind a TLS front. */
  public StorageService behindTls() {
    uploads.scheme = "https";
    return this;
  }

  public StorageFaults faults() {
    return faults;
  }

  /** An object's bytes, or null where there is none. */
  public byte @Nullable [] read(String uri) {
    Place place = Place.of(uri);
    StoredObject object = buckets.find(place.bucket(), place.name());
    return object == null ? null : object.bytes().clone();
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
    buckets.create(place.bucket(), place.name(), stated, Content.of(bytes), Parameters.NONE);
  }

  public void delete(String uri) {
    Place place = Place.of(uri);
    buckets.delete(place.bucket(), place.name(), Parameters.NONE);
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
    return buckets.get(place.bucket(), place.name(), Parameters.NONE).get(name);
  }

  /** Makes an object look as if it had been written this long ago. */
  public void backdate(String uri, Duration age) {
    Place place = Place.of(uri);
    buckets.backdate(place.bucket(), place.name(), Instant.now().minus(age));
  }

  /** The URIs that start with a prefix, in order. */
  public List<String> list(String prefix) {
    String bucket = Place.of(prefix).bucket();
    return buckets.names(bucket).stream()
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
    List<String> segments = request.segments();
    if (segments.get(0).equals("batch")) {
      return Batch.answer(request, calls);
    }
    int start = segments.indexOf("b") + 1;
    if (start == 0 || start == segments.size()) {
      throw ApiError.notFound(request.toString());
    }
    List<String> path = segments.subList(start, segments.size());
    if (segments.get(0).equals("upload")) {
      return uploads.handle(path.get(0), request);
    }
    if ("media".equals(request.parameter("alt")) && path.size() == 3) {
      return Downloads.answer(
          buckets.get(path.get(0), path.get(2), request::parameter), request, faults);
    }
    JsonObject body = request.body().length == 0 ? new JsonObject() : request.json();
    JsonObject answer = calls.answer(request.method(), path, request::parameter, body);
    return answer == null ? Reply.empty(204) : Reply.json(answer);
  }
}
