package io.zferry.cloud.storage;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.ComposeRequest;
import com.google.api.services.storage.model.StorageObject;
import com.google.common.primitives.Ints;
import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.ServiceFailure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cloud Storage's REST client. Google's other client, which is built on it, would add half a second
 * of processor time to every step.
 */
final class StorageCalls {
  private final GoogleAccess access;
  private final Storage api;

  StorageCalls(GoogleAccess access) {
    this.access = access;
    api =
        new Storage.Builder(access.transport(), access.jsonFactory(), access.initializer())
            .setRootUrl(access.rootUrl(Storage.DEFAULT_ROOT_URL))
            .setApplicationName("zferry")
            .setGoogleClientRequestInitializer(request -> request.setDisableGZipContent(true))
            .build();
  }

  Storage api() {
    return api;
  }

  <T> T call(String what, ServiceFailure.Call<T> request) {
    return ServiceFailure.persist(access, what, request);
  }

  /** Makes a call, which gives nothing if it is answered with an expected status. */
  <T> Optional<T> unless(Set<Integer> expected, String what, ServiceFailure.Call<T> request) {
    return call(
        what,
        () -> {
          try {
            return Optional.ofNullable(request.make());
          } catch (GoogleJsonResponseException refused) {
            if (expected.contains(refused.getStatusCode())) {
              return Optional.empty();
            }
            throw refused;
          }
        });
  }

  /**
   * Stores bytes with one request.
   *
   * @param stated its name, and the checksum that the service holds the bytes to
   * @param generation what it must replace, with 0 for nothing, or null for anything
   */
  StorageObject insert(StorageObject stated, ByteBuffer bytes, @Nullable Long generation)
      throws IOException {
    WholeBuffer media = new WholeBuffer(bytes);
    if (stated.getContentType() != null) {
      // Cloud Storage refuses an upload whose metadata and media have different types.
      media.setType(stated.getContentType());
    }
    Storage.Objects.Insert insert = api.objects().insert(stated.getBucket(), stated, media);
    insert.getMediaHttpUploader().setDirectUploadEnabled(true);
    return asStated(stated, insert.setIfGenerationMatch(generation).execute());
  }

  /** Makes one object of up to 32 others. */
  StorageObject compose(StorageObject stated, List<String> uris) throws IOException {
    ComposeRequest request =
        new ComposeRequest()
            .setDestination(stated.setContentType("application/octet-stream"))
            .setSourceObjects(
                uris.stream()
                    .map(
                        uri ->
                            new ComposeRequest.SourceObjects().setName(ObjectName.of(uri).name()))
                    .toList());
    return asStated(
        stated, api.objects().compose(stated.getBucket(), stated.getName(), request).execute());
  }

  private static StorageObject asStated(StorageObject stated, StorageObject stored)
      throws IOException {
    if (!stated.getCrc32c().equals(stored.getCrc32c())) {
      throw new IOException("what was stored is not what was sent");
    }
    return stored;
  }

  static StorageObject named(String uri) {
    ObjectName name = ObjectName.of(uri);
    return new StorageObject().setBucket(name.bucket()).setName(name.name());
  }

  /** A CRC32C as the service spells it. */
  static String spelt(int crc32c) {
    return Base64.getEncoder().encodeToString(Ints.toByteArray(crc32c));
  }
}
