package io.zferry.cloud.storage;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.HttpResponseException;
import com.google.api.client.http.HttpStatusCodes;
import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.ComposeRequest;
import com.google.api.services.storage.model.RewriteResponse;
import com.google.api.services.storage.model.StorageObject;
import com.google.common.primitives.Ints;
import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.Retries;
import io.zferry.error.ZferryException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cloud Storage's REST client. Google's other client, which is built on it, would add half a second
 * of processor time to every step.
 */
final class StorageCalls {
  static final String DAMAGED =
      "the data was damaged in transit, so its crc32c checksum does not match";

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

  <T> T call(String what, Retries.Call<T> request) {
    return Retries.call(access, what, request);
  }

  /** Makes a call, and returns empty if the response has one of the expected statuses. */
  <T> Optional<T> unless(Set<Integer> expected, String what, Retries.Call<T> request) {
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
   * @param stated the name, and the checksum against which the service validates the bytes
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
    try {
      return validated(stated, insert.setIfGenerationMatch(generation).execute());
    } catch (HttpResponseException refused) {
      throw isChecksumMismatch(refused) ? new IOException(DAMAGED) : refused;
    }
  }

  /** Copies an object. A large one takes several requests, if it changes its location or key. */
  RewriteResponse rewrite(String from, @Nullable Long generation, String to) throws IOException {
    ObjectName source = ObjectName.of(from);
    ObjectName target = ObjectName.of(to);
    RewriteResponse progress = new RewriteResponse();
    do {
      progress =
          api.objects()
              .rewrite(source.bucket(), source.name(), target.bucket(), target.name(), null)
              .setSourceGeneration(generation)
              .setRewriteToken(progress.getRewriteToken())
              .execute();
    } while (!progress.getDone());
    return progress;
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
    try {
      return validated(
          stated, api.objects().compose(stated.getBucket(), stated.getName(), request).execute());
    } catch (HttpResponseException refused) {
      if (isChecksumMismatch(refused)) {
        throw ZferryException.service(
            "Joining gs://%s/%s failed: a piece has changed, so the crc32c checksum does not match.",
            stated.getBucket(), stated.getName());
      }
      throw refused;
    }
  }

  /** The service gives this error the same status and reason as any other invalid request. */
  static boolean isChecksumMismatch(HttpResponseException refused) {
    return refused.getStatusCode() == HttpStatusCodes.STATUS_CODE_BAD_REQUEST
        && String.valueOf(refused.getContent()).toLowerCase(Locale.ROOT).contains("crc32c");
  }

  private static StorageObject validated(StorageObject stated, StorageObject stored)
      throws IOException {
    if (!stated.getCrc32c().equals(stored.getCrc32c())) {
      throw new IOException(DAMAGED);
    }
    return stored;
  }

  static StorageObject named(String uri) {
    ObjectName name = ObjectName.of(uri);
    return new StorageObject().setBucket(name.bucket()).setName(name.name());
  }

  /** A CRC32C in the form that the service uses. */
  static String base64(int crc32c) {
    return Base64.getEncoder().encodeToString(Ints.toByteArray(crc32c));
  }
}
