package io.zferry.cloud.storage;

import com.google.api.client.http.HttpHeaders;
import com.google.api.client.http.HttpResponse;
import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.StorageObject;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.zferry.checksum.Crc32c;
import io.zferry.cloud.GoogleAccess;
import io.zferry.error.ZferryException;
import io.zferry.run.json.StoredJson;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Cloud Storage by gs:// URI. Every transfer is checked against its CRC32C. */
public final class Bucket {
  private static final int NOT_FOUND = 404;
  private static final int PRECONDITION_FAILED = 412;
  private static final int JOINED_AT_ONCE = 32;

  // Marks zferry's own uploads. Another program that overwrites the object does not set it.
  private static final String CHECKSUM_KEY = "zferry-crc32c";

  /** One generation of an object. */
  public record Version(String uri, long generation) {}

  /**
   * An object.
   *
   * @param gzip whether its content encoding is gzip. Its size and checksum are of the stored bytes
   */
  public record Stored(
      Version version,
      long size,
      int crc32c,
      boolean gzip,
      Instant created,
      Map<String, String> metadata) {
    /** Whether {@link #upload} or {@link #join} wrote it, and nobody has changed it. */
    public boolean isAsUploaded() {
      return StorageCalls.base64(crc32c).equals(metadata.get(CHECKSUM_KEY));
    }
  }

  /** Writes an object's bytes, and leaves the stream open. */
  public interface Writer {
    void writeTo(OutputStream out) throws IOException;
  }

  private final StorageCalls calls;
  private final Storage.Objects objects;

  public Bucket(GoogleAccess access) {
    calls = new StorageCalls(access);
    objects = calls.api().objects();
  }

  /** Stores bytes with one request, which is repeated whole after a fault. */
  public Stored upload(String uri, ByteBuffer bytes) {
    return upload(uri, bytes, crc32c(bytes));
  }

  /** The same, for bytes whose checksum is known. */
  public Stored upload(String uri, ByteBuffer bytes, int crc32c) {
    StorageObject stated = marked(uri, crc32c);
    return stored(calls.call("Writing " + uri, () -> calls.insert(stated, bytes, null)));
  }

  /** Joins objects of one bucket inside the service, and leaves them as they are. */
  public Stored join(List<Stored> sources, String uri) {
    if (sources.size() <= JOINED_AT_ONCE) {
      int crc32c = 0;
      for (Stored source : sources) {
        crc32c = Crc32c.join(crc32c, source.crc32c(), source.size());
      }
      StorageObject stated = marked(uri, crc32c);
      List<String> uris = sources.stream().map(source -> source.version().uri()).toList();
      return stored(calls.call("Joining " + uri, () -> calls.compose(stated, uris)));
    }
    List<Stored> steps =
        Lists.partition(sources, JOINED_AT_ONCE).stream()
            .map(some -> join(some, some.get(0).version().uri() + "." + UUID.randomUUID()))
            .toList();
    Stored whole = join(steps, uri);
    steps.forEach(step -> delete(step.version()));
    return whole;
  }

  private static StorageObject marked(String uri, int crc32c) {
    String checksum = StorageCalls.base64(crc32c);
    return StorageCalls.named(uri).setCrc32c(checksum).setMetadata(Map.of(CHECKSUM_KEY, checksum));
  }

  /** Streams an object of any size. It appears only if the writer returns. */
  public void stream(String uri, boolean gzip, Map<String, String> metadata, Writer writer)
      throws IOException {
    StorageObject stated =
        StorageCalls.named(uri).setContentEncoding(gzip ? "gzip" : null).setMetadata(metadata);
    OutputStream object = new ObjectOutput(calls, stated, "Writing " + uri);
    OutputStream out =
        gzip ? new BufferedOutputStream(new FastGzip(object), FastGzip.BLOCK) : object;
    writer.writeTo(out);
    // Closing completes the object, so it is not closed after a failure.
    out.close();
  }

  public void write(String uri, Record value) {
    store(uri, value, null);
  }

  /** Writes a value unless the object exists. An earlier attempt of this call may have made it. */
  public void writeIfAbsent(String uri, Record value) {
    store(uri, value, 0L);
  }

  /** Replaces an object, unless it has been written again or deleted since. */
  public void replace(Version version, Record value) {
    store(version.uri(), value, version.generation());
  }

  private void store(String uri, Record value, @Nullable Long generation) {
    ByteBuffer bytes = ByteBuffer.wrap(StoredJson.write(value));
    StorageObject stated =
        StorageCalls.named(uri)
            .setContentType("application/json")
            .setCrc32c(StorageCalls.base64(crc32c(bytes)));
    calls.unless(
        generation == null ? Set.of() : Set.of(PRECONDITION_FAILED),
        "Writing " + uri,
        () -> calls.insert(stated, bytes, generation));
  }

  public <T extends Record> Optional<T> read(Class<T> type, String uri) {
    ObjectName name = ObjectName.of(uri);
    return calls
        .unless(
            Set.of(NOT_FOUND),
            "Reading " + uri,
            () -> {
              HttpResponse response = objects.get(name.bucket(), name.name()).executeMedia();
              try (InputStream in = response.getContent()) {
                return validated(in.readAllBytes(), response.getHeaders());
              }
            })
        .map(bytes -> StoredJson.read(type, uri, bytes));
  }

  private static byte[] validated(byte[] bytes, HttpHeaders headers) throws IOException {
    String hashes = String.join(",", headers.getHeaderStringValues("x-goog-hash"));
    // The checksum of a gzip-encoded object is that of its compressed bytes.
    if (hashes.contains("crc32c=")
        && !"gzip".equals(headers.getFirstHeaderStringValue("x-goog-stored-content-encoding"))
        && !hashes.contains("crc32c=" + StorageCalls.base64(crc32c(ByteBuffer.wrap(bytes))))) {
      throw new IOException(StorageCalls.DAMAGED);
    }
    return bytes;
  }

  /** An object's stored bytes. */
  public InputStream open(Stored object) {
    return open(object, 0);
  }

  InputStream open(Stored object, long position) {
    return new ObjectInput(calls, object, position);
  }

  /** Starts an object, which appears when the stream is closed. */
  OutputStream create(String uri) {
    return new ObjectOutput(calls, StorageCalls.named(uri), "Writing " + uri);
  }

  /** The same, decompressed. */
  public InputStream openGzip(Stored object) throws IOException {
    return new GZIPInputStream(open(object), FastGzip.BLOCK);
  }

  public Optional<Stored> find(String uri) {
    ObjectName name = ObjectName.of(uri);
    if (name.name().isEmpty()) {
      return Optional.empty();
    }
    return calls
        .unless(
            Set.of(NOT_FOUND),
            "Checking " + uri,
            () -> objects.get(name.bucket(), name.name()).execute())
        .map(Bucket::stored);
  }

  /** The objects whose URIs start with a prefix, in order. */
  public List<Stored> list(String prefix) {
    // A listing omits the checksum of an object that is encrypted with a customer's key.
    return listing(prefix).stream()
        .flatMap(
            object ->
                object.getCrc32c() == null
                    ? find(version(object).uri()).stream()
                    : Stream.of(stored(object)))
        .toList();
  }

  /** The same, without their properties. */
  public List<Version> versions(String prefix) {
    return listing(prefix).stream().map(Bucket::version).toList();
  }

  List<StorageObject> listing(String prefix) {
    ObjectName start = ObjectName.of(prefix);
    List<StorageObject> found = new ArrayList<>();
    String token = null;
    do {
      String pageToken = token;
      var page =
          calls.call(
              "Listing " + prefix,
              () ->
                  objects
                      .list(start.bucket())
                      .setPrefix(start.name())
                      .setPageToken(pageToken)
                      .execute());
      found.addAll(Objects.requireNonNullElse(page.getItems(), List.of()));
      token = page.getNextPageToken();
    } while (token != null && !token.isEmpty());
    return found;
  }

  /** Copies an object inside the service, so that no byte passes through this system. */
  public void copy(Version from, String to) {
    calls.call("Copying " + from.uri(), () -> calls.rewrite(from.uri(), from.generation(), to));
  }

  /** Renames an object. One that is missing is skipped, since an earlier try may have moved it. */
  void move(String from, String to) {
    String what = "Moving " + from + " to " + to;
    if (calls.unless(Set.of(NOT_FOUND), what, () -> calls.rewrite(from, null, to)).isEmpty()) {
      if (find(from).isEmpty()) {
        return;
      }
      // What was not found is the target's bucket, or else the source has only just appeared.
      calls.call(what, () -> calls.rewrite(from, null, to));
    }
    delete(from, null);
  }

  /** Deletes an object, unless it has been written again since. */
  public void delete(Version version) {
    delete(version.uri(), version.generation());
  }

  void delete(String uri, @Nullable Long generation) {
    ObjectName name = ObjectName.of(uri);
    calls.unless(
        Set.of(NOT_FOUND, PRECONDITION_FAILED),
        "Deleting " + uri,
        () -> {
          objects
              .delete(name.bucket(), name.name())
              .setIfGenerationMatch(generation)
              .executeUnparsed()
              .ignore();
          return uri;
        });
  }

  static Version version(StorageObject object) {
    return new Version(
        new ObjectName(object.getBucket(), object.getName()).toString(), object.getGeneration());
  }

  /** A server that makes its JSON from protocol buffers leaves out a size of zero. */
  static long size(StorageObject object) {
    return object.getSize() == null && StorageCalls.base64(0).equals(object.getCrc32c())
        ? 0
        : object.getSize().longValueExact();
  }

  private static Stored stored(StorageObject object) {
    if (object.getCrc32c() == null) {
      throw ZferryException.setup(
          "Cloud Storage gives no checksum for %s. zferry cannot read an object that is encrypted with a customer-supplied key.",
          version(object).uri());
    }
    return new Stored(
        version(object),
        size(object),
        Ints.fromByteArray(Base64.getDecoder().decode(object.getCrc32c())),
        "gzip".equals(object.getContentEncoding()),
        Instant.ofEpochMilli(object.getTimeCreated().getValue()),
        Objects.requireNonNullElse(object.getMetadata(), Map.of()));
  }

  private static int crc32c(ByteBuffer bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.duplicate());
    return (int) checksum.getValue();
  }
}
