package io.zferry.cloud.storage;

import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.RewriteResponse;
import com.google.api.services.storage.model.StorageObject;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.zferry.checksum.Crc32c;
import io.zferry.cloud.GoogleAccess;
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

  // Whoever writes other bytes under the name does not write this with them.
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
      return StorageCalls.spelt(crc32c).equals(metadata.get(CHECKSUM_KEY));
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
    String checksum = StorageCalls.spelt(crc32c);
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

  /** Writes a value unless the object exists, which may also be by an earlier try of this call. */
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
            .setCrc32c(StorageCalls.spelt(crc32c(bytes)));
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
              try (InputStream in =
                  objects.get(name.bucket(), name.name()).executeMediaAsInputStream()) {
                return in.readAllBytes();
              }
            })
        .map(bytes -> StoredJson.read(type, uri, bytes));
  }

  /** An object's stored bytes. */
  public InputStream open(Stored object) {
    return new ObjectInput(calls, object);
  }

  /** The same, inflated. */
  public InputStream openGzip(Stored object) throws IOException {
    return new GZIPInputStream(open(object), FastGzip.BLOCK);
  }

  public Optional<Stored> find(String uri) {
    ObjectName name = ObjectName.of(uri);
    return calls
        .unless(
            Set.of(NOT_FOUND),
            "Checking " + uri,
            () -> objects.get(name.bucket(), name.name()).execute())
        .map(Bucket::stored);
  }

  /** The objects whose URIs start with a prefix, in order. */
  public List<Stored> list(String prefix) {
    ObjectName start = ObjectName.of(prefix);
    return calls.call(
        "Listing " + prefix,
        () -> {
          List<Stored> found = new ArrayList<>();
          String token = null;
          do {
            var page =
                objects.list(start.bucket()).setPrefix(start.name()).setPageToken(token).execute();
            Stream.ofNullable(page.getItems())
                .flatMap(List::stream)
                .map(Bucket::stored)
                .forEach(found::add);
            token = page.getNextPageToken();
          } while (token != null);
          return found;
        });
  }

  /** The same, without their properties. */
  public List<Version> versions(String prefix) {
    return list(prefix).stream().map(Stored::version).toList();
  }

  /** Copies an object inside the service, so that no byte passes through this system. */
  public void copy(Version from, String to) {
    ObjectName source = ObjectName.of(from.uri());
    ObjectName target = ObjectName.of(to);
    calls.call(
        "Copying " + from.uri(),
        () -> {
          RewriteResponse progress = new RewriteResponse();
          do {
            progress =
                objects
                    .rewrite(source.bucket(), source.name(), target.bucket(), target.name(), null)
                    .setSourceGeneration(from.generation())
                    .setRewriteToken(progress.getRewriteToken())
                    .execute();
          } while (!progress.getDone());
          return progress;
        });
  }

  /** Deletes an object, unless it has been written again since. */
  public void delete(Version version) {
    ObjectName name = ObjectName.of(version.uri());
    calls.unless(
        Set.of(NOT_FOUND, PRECONDITION_FAILED),
        "Deleting " + version.uri(),
        () -> {
          objects
              .delete(name.bucket(), name.name())
              .setIfGenerationMatch(version.generation())
              .execute();
          return version;
        });
  }

  private static Stored stored(StorageObject object) {
    return new Stored(
        new Version(
            new ObjectName(object.getBucket(), object.getName()).toString(),
            object.getGeneration()),
        object.getSize().longValueExact(),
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
