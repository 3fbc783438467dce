package io.zferry.zos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.cloud.storage.Bucket;
import io.zferry.testkit.Fault;
import io.zferry.testkit.Reply;
import io.zferry.testkit.storage.StorageService;
import io.zferry.zos.control.Statements;
import io.zferry.zos.host.Spool;
import io.zferry.zos.network.Connection;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BucketTest extends StepHarness {
  private static final String URI = "gs://landing/a folder/né+1";
  private static final int CHUNK = 8 << 20;

  private Bucket bucket;

  @BeforeEach
  void connect() {
    bucket =
        new Connection(
                Statements.ofStep(),
                new Spool(new PrintStream(OutputStream.nullOutputStream(), true, UTF_8)))
            .bucket();
  }

  private static byte[] random(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  private byte[] read() throws IOException {
    try (InputStream in = bucket.open(bucket.find(URI).orElseThrow())) {
      return in.readAllBytes();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, CHUNK, CHUNK + 1, 2 * CHUNK})
  void streamOfAnySizeArrivesWholeThroughPassingFaults(int length) throws IOException {
    byte[] bytes = random(length);
    storage.faults().storePartly(3);
    server
        .faults()
        .once("PUT", Fault.LOST_REPLY)
        .once("PUT", Fault.RESET)
        .once("POST /upload", Fault.UNAVAILABLE);

    bucket.stream(URI, false, Map.of("key", "value"), out -> out.write(bytes));

    assertThat(Arrays.mismatch(storage.read(URI), bytes)).isNegative();
    assertThat(Arrays.mismatch(read(), bytes)).isNegative();
    assertThat(bucket.find(URI).orElseThrow().metadata()).containsEntry("key", "value");
  }

  @Test
  @DisabledIfEnvironmentVariable(named = StorageService.EXTERNAL, matches = ".+")
  void damagedChunkLeavesTheOldObjectAndShowsNoSession() {
    storage.write(URI, random(3));
    storage.faults().corrupt(1);

    assertThatThrownBy(
            () -> bucket.stream(URI, false, Map.of(), out -> out.write(random(CHUNK + 1))))
        .hasMessageContaining("crc32c")
        .hasMessageNotContaining("upload_id")
        .hasNoCause();
    assertThat(storage.read(URI)).isEqualTo(random(3));
  }

  @Test
  void moreObjectsThanOneCallTakesAreJoinedInOrder() throws IOException {
    byte[] bytes = random(700);
    List<Bucket.Stored> pieces =
        IntStream.range(0, 70)
            .mapToObj(
                i -> bucket.upload("gs://landing/pieces/" + i, ByteBuffer.wrap(bytes, i * 10, 10)))
            .toList();
    server.faults().once("POST /storage", Fault.LOST_REPLY);

    assertThat(bucket.join(pieces, URI).isAsUploaded()).isTrue();
    assertThat(read()).isEqualTo(bytes);
    assertThat(storage.list("gs://landing/pieces/")).hasSize(70);

    storage.write("gs://landing/pieces/40", random(10));
    assertThatThrownBy(() -> bucket.join(pieces, URI)).hasMessageContaining("crc32c");
    assertThat(read()).isEqualTo(bytes);
  }

  @Test
  @DisabledIfEnvironmentVariable(named = StorageService.EXTERNAL, matches = ".+")
  void bucketWithACustomerKeyIsListedWithChecksums() {
    storage.encryptByDefault("landing");
    Bucket.Stored stored = bucket.upload(URI, ByteBuffer.wrap(random(10)));

    assertThat(bucket.versions("gs://landing/")).containsExactly(stored.version());
    assertThat(server.requests()).filteredOn(request -> request.startsWith("GET")).hasSize(1);
    assertThat(bucket.list("gs://landing/")).containsExactly(stored);
  }

  @Test
  void permanentErrorIsNotRetried() {
    server.attach("/storage/v1/b/", request -> Reply.empty(501));

    assertThatThrownBy(() -> bucket.find(URI)).hasMessageContaining("501");
    assertThat(server.requests()).filteredOn(request -> request.startsWith("GET")).hasSize(1);
  }

  @Test
  void listingThatIsCutShortIsRequestedAgain() {
    storage.write(URI, random(1));
    AtomicBoolean first = new AtomicBoolean(true);
    server.attach(
        "/storage/v1/b/",
        request ->
            first.getAndSet(false)
                ? Reply.bytes(
                    200, "application/json", "{\"kind\": \"storage#objects\"".getBytes(UTF_8))
                : storage.handle(request));

    assertThat(bucket.versions("gs://landing/")).hasSize(1);
  }

  @Test
  void writerThatFailsLeavesNoObject() {
    Bucket.Writer failing =
        out -> {
          out.write(random(CHUNK + 1));
          throw new IOException("the tape broke");
        };

    assertThatThrownBy(() -> bucket.stream(URI, false, Map.of(), failing))
        .hasMessage("the tape broke");
    assertThat(storage.read(URI)).isNull();
  }

  @Test
  void downloadThatBreaksOffGoesOnFromThere() throws IOException {
    storage.write(URI, random(100_000));
    storage.faults().alterDownload(bytes -> Arrays.copyOf(bytes, 33_333));

    assertThat(read()).isEqualTo(random(100_000));
  }

  @Test
  void downloadThatIsDamagedIsRefused() {
    storage.write(URI, random(100));
    storage.faults().alterDownload(bytes -> new byte[100]);

    assertThatThrownBy(this::read).hasMessageContaining("damaged in transit");
  }

  @Test
  void everyMemberOfAComposedGzipIsRead() throws IOException {
    bucket.stream(URI, true, Map.of(), out -> out.write(random(1000)));
    byte[] member = storage.read(URI);
    storage.write(URI, ByteBuffer.allocate(2 * member.length).put(member).put(member).array());
    storage.faults().alterDownload(bytes -> member);

    assertThat(bucket.openGzip(bucket.find(URI).orElseThrow()).readAllBytes()).hasSize(2000);
  }
}
