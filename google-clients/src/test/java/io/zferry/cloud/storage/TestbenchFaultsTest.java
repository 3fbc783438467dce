package io.zferry.cloud.storage;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.client.http.ByteArrayContent;
import com.google.api.client.http.GenericUrl;
import com.google.api.client.http.HttpContent;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.zferry.cloud.GoogleAccess;
import io.zferry.testkit.storage.StorageService;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each fault that Google's storage testbench can inject, with no stand-in in between. */
@EnabledIfEnvironmentVariable(named = StorageService.EXTERNAL, matches = ".+")
class TestbenchFaultsTest {
  private static final String ROOT = "gs://landing/";

  private final GoogleAccess server = GoogleAccess.at(System.getenv(StorageService.EXTERNAL));
  private final StorageService storage = new StorageService().addBucket("landing");

  @ParameterizedTest
  @CsvSource({
    "insert, return-503",
    "insert, return-429",
    "insert, return-408",
    "insert, return-reset-connection",
    "insert, return-503-after-256K",
    "insert, return-503-after-8448K",
    "insert, return-broken-stream-final-chunk-after-262144B",
    "get, return-500",
    "get, return-reset-connection",
    "get, return-broken-stream",
    "get, return-broken-stream-after-256K",
    "list, return-502",
    "list, return-reset-connection",
    "compose, return-503",
    "compose, return-reset-connection",
    "rewrite, return-504",
    "rewrite, return-reset-connection",
    "delete, return-503",
    "delete, return-reset-connection"
  })
  void everyByteArrivesDespiteAFault(String method, String fault) throws IOException {
    String id =
        retryTest(
                "POST",
                "",
                "{\"instructions\": {\"storage.objects.%s\": [\"%s\"]}}".formatted(method, fault))
            .get("id")
            .getAsString();
    Bucket bucket = bucketFor(id);
    byte[] bytes = new byte[9 << 20];
    new Random(1).nextBytes(bytes);

    bucket.stream(ROOT + "a", false, Map.of(), out -> out.write(bytes, 0, bytes.length - 1000));
    bucket.upload(ROOT + "b", ByteBuffer.wrap(bytes, bytes.length - 1000, 1000));
    bucket.join(bucket.list(ROOT), ROOT + "joined");
    bucket.move(ROOT + "joined", ROOT + "moved");

    try (InputStream in = bucket.open(bucket.list(ROOT + "moved").get(0))) {
      assertThat(Arrays.mismatch(in.readAllBytes(), bytes)).isNegative();
    }
    assertThat(storage.list(ROOT)).containsExactly(ROOT + "a", ROOT + "b", ROOT + "moved");
    assertThat(retryTest("GET", "/" + id, "").get("completed").getAsBoolean()).isTrue();
  }

  private Bucket bucketFor(String retryTest) {
    GoogleCredentials credentials =
        new GoogleCredentials(
            GoogleCredentials.newBuilder().setAccessToken(new AccessToken("t", null))) {
          @Override
          public Map<String, List<String>> getRequestMetadata(URI uri) {
            return Map.of("x-retry-test-id", List.of(retryTest));
          }
        };
    return new Bucket(
        server
            .withCredentials(credentials, new NetHttpTransport(), line -> {})
            .withFirstPause(Duration.ofMillis(1)));
  }

  private JsonObject retryTest(String method, String path, String json) throws IOException {
    HttpContent body =
        json.isEmpty() ? null : ByteArrayContent.fromString("application/json", json);
    return JsonParser.parseString(
            new NetHttpTransport()
                .createRequestFactory()
                .buildRequest(
                    method, new GenericUrl(server.rootUrl("") + "retry_test" + path), body)
                .execute()
                .parseAsString())
        .getAsJsonObject();
  }
}
