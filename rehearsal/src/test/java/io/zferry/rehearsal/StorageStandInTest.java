package io.zferry.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.cloud.ReadChannel;
import com.google.cloud.WriteChannel;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageOptions;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.storage.StorageService;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the stand-in to what Google's own client expects, in the calls that a step never makes. */
@DisabledIfEnvironmentVariable(named = StorageService.EXTERNAL, matches = ".+")
class StorageStandInTest {
  private final GoogleStandIn server = new GoogleStandIn();
  private final StorageService service = new StorageService().addBucket("box").attachTo(server);
  private final Storage client =
      StorageOptions.http()
          .setHost(server.rootUrl().replaceFirst("/$", ""))
          .setProjectId("p")
          .setCredentials(GoogleCredentials.create(new AccessToken("token", null)))
          .build()
          .getService();

  @BeforeEach
  void fill() {
    Stream.of("a/1", "a/2", "b/1", "c")
        .forEach(name -> service.write("gs://box/" + name, name.getBytes(UTF_8)));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void listsFoldersAcrossPages() {
    service.faults().shortPages(1);

    assertThat(client.list("box", Storage.BlobListOption.currentDirectory()).iterateAll())
        .extracting(Blob::getName)
        .containsExactly("a/", "b/", "c");
  }

  @Test
  void composesRewritesAndReadsARange() throws IOException {
    Blob joined = client.compose(Storage.ComposeRequest.of("box", List.of("a/1", "a/2"), "joined"));
    client.copy(Storage.CopyRequest.of("box", "joined", "x/copy")).getResult();
    ReadChannel channel = client.reader("box", "x/copy").limit(5);
    channel.seek(2);

    assertThat(joined.getMd5()).isNull();
    assertThat(Channels.newInputStream(channel).readAllBytes()).asString(UTF_8).isEqualTo("1a/");
  }

  @Test
  void resumableUploadGoesOnFromWhatWasStored() throws IOException {
    byte[] bytes = new byte[1_500_000];
    new Random(1).nextBytes(bytes);
    service.faults().storePartly(1);
    try (WriteChannel channel = client.writer(BlobInfo.newBuilder("box", "big").build())) {
      channel.setChunkSize(1 << 20);
      channel.write(ByteBuffer.wrap(bytes));
      assertThat(service.read("gs://box/big")).isNull();
    }

    assertThat(Arrays.equals(service.read("gs://box/big"), bytes)).isTrue();
  }

  @Test
  void eachCallOfABatchHasItsOwnResult() {
    assertThat(client.delete(BlobId.of("box", "a/1"), BlobId.of("box", "none")))
        .containsExactly(true, false);
    assertThat(service.list("gs://box/a/")).containsExactly("gs://box/a/2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      storage/v1/b/box/o/j/compose?ifGenerationMach=0 | {"sourceObjects": [{"name": "c"}]} | Unknown name
      storage/v1/b/box/o/j/compose?ifGenerationMatch=x | {"sourceObjects": [{"name": "c"}]} | Invalid value
      storage/v1/b/box/o/j/compose | {"sourceObjects": [{"name": "c", "size": 1}]} | Unknown name
      upload/storage/v1/b/box/o?uploadType=resumable | {"name": "j", "crc32": "AAAAAA=="} | Unknown name
      upload/storage/v1/b/box/o?uploadType=resumable | {"name": "j", "metadata": {"n": 1}} | Invalid value
      """)
  void whatGooglesModelLacksIsRefused(String path, String body, String message) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(server.rootUrl() + path))
            .header("Authorization", "Bearer token")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();

    HttpResponse<String> reply =
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());

    assertThat(reply.statusCode()).isEqualTo(400);
    assertThat(reply.body()).contains(message);
  }

  @Test
  void preconditionAndChecksumAreEnforced() {
    BlobInfo existing = BlobInfo.newBuilder("box", "c").build();
    assertThatThrownBy(
            () -> client.create(existing, new byte[1], Storage.BlobTargetOption.doesNotExist()))
        .hasMessageContaining("pre-conditions");

    service.faults().corrupt(1);
    assertThatThrownBy(() -> client.create(existing, new byte[1])).hasMessageContaining("crc32c");
    assertThat(service.read("gs://box/c")).asString(UTF_8).isEqualTo("c");
  }
}
