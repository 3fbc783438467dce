package io.zferry.cloud.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import io.zferry.cloud.GoogleAccess;
import io.zferry.error.ZferryException.Kind;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.testkit.Fault;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Reply;
import io.zferry.testkit.storage.StorageService;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BucketFileStoreTest {
  private static final String ROOT = "gs://landing/";

  private final GoogleStandIn server = new GoogleStandIn();
  private final StorageService storage = new StorageService().addBucket("landing").attachTo(server);
  private final BucketFileStore store =
      new BucketFileStore(
          () ->
              GoogleAccess.at(server.rootUrl())
                  .withCredentials(
                      GoogleCredentials.create(new AccessToken("t", null)),
                      new NetHttpTransport(),
                      line -> {})
                  .withFirstPause(Duration.ofMillis(1)));

  @AfterEach
  void close() {
    server.close();
  }

  private void fill(String... names) {
    Stream.of(names).forEach(name -> storage.write(ROOT + name, name.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @CsvSource({
    "d/*.dat, d/a.dat d/b+.dat d/x[1].dat",
    "d/**.dat, d/a.dat d/b+.dat d/e/c.dat d/x[1].dat",
    "d/?.dat, d/a.dat",
    "d/[a-b]*, d/a.dat d/aXdat d/b+.dat",
    "d/[!a]+.dat, d/b+.dat",
    "d/x[1].dat, d/x[1].dat",
    "d/a.dat, d/a.dat",
    "d/a, ''",
    "'', ''"
  })
  void patternMatchesAsOnALocalDisk(String pattern, String expected) throws IOException {
    fill("d/", "d/a.dat", "d/aXdat", "d/b+.dat", "d/e/c.dat", "d/x[1].dat");

    assertThat(
            String.join(
                " ",
                store.match(ROOT + pattern).stream()
                    .map(file -> file.path().substring(ROOT.length()))
                    .toList()))
        .isEqualTo(expected);
  }

  @Test
  void listedObjectIsReadOnlyInItsOwnGeneration() throws IOException {
    fill("a");
    FileEntry listed = store.match(ROOT + "*").get(0);
    try (InputStream in = store.open(listed, 0)) {
      assertThat(in).hasContent("a");
    }

    fill("a");

    assertThatThrownBy(() -> store.open(listed, 0)).hasMessageContaining("landing/a was changed");
    assertThatThrownBy(() -> store.requireUnchanged(listed)).hasMessageContaining("was changed");
  }

  @Test
  void folderWithAWildcardInItsNameIsDeletedAlone() throws IOException {
    fill("run*/a", "run1/a");

    store.deleteFolder(ROOT + "run*");

    assertThat(storage.list(ROOT)).containsExactly(ROOT + "run1/a");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void objectIsReadFromAnyPosition(boolean gzipEncoded) throws IOException {
    byte[] bytes = new byte[50_000];
    new Random(1).nextBytes(bytes);
    if (gzipEncoded) {
      storage.writeGzipEncoded(ROOT + "a", bytes);
    } else {
      storage.write(ROOT + "a", bytes);
    }

    assertThat(store.match(ROOT + "*"))
        .isEqualTo(store.match(ROOT + "a"))
        .extracting(FileEntry::size)
        .containsExactly(gzipEncoded ? FileEntry.UNKNOWN_SIZE : bytes.length);
    for (int position : new int[] {0, 1, 49_999, 50_000}) {
      try (InputStream in = store.open(ROOT + "a", position)) {
        assertThat(in.readAllBytes()).isEqualTo(Arrays.copyOfRange(bytes, position, bytes.length));
      }
    }
  }

  @Test
  void moveSurvivesLostRepliesAndARepeat() throws IOException {
    fill("a", "b");
    server.faults().once("rewriteTo", Fault.LOST_REPLY).once("DELETE", Fault.ERROR_AFTER_EFFECT);
    List<String> from = List.of(ROOT + "a", ROOT + "b");
    List<String> to = List.of(ROOT + "out/1", ROOT + "out/2");

    store.move(from, to);
    store.move(from, to);

    assertThat(storage.list(ROOT)).isEqualTo(to);
    assertThat(store.read(ROOT + "out/2", 9).orElseThrow()).asString(UTF_8).isEqualTo("b");
    assertThat(store.read(ROOT + "b", 9)).isEmpty();
  }

  @Test
  void moveToAMissingBucketFailsAndKeepsTheSource() {
    fill("a");

    assertThatThrownBy(() -> store.move(List.of(ROOT + "a"), List.of("gs://missing/a")))
        .hasMessageContaining("404");
    assertThat(storage.list(ROOT)).containsExactly(ROOT + "a");
  }

  @Test
  void missingPermissionIsASetUpErrorThatNamesIt() {
    server.permissions().deny("storage.objects.create");

    IOException refused =
        catchThrowableOfType(IOException.class, () -> store.write(ROOT + "a", "text"));

    assertThat(FileStores.failure(refused).kind()).isEqualTo(Kind.SETUP);
    assertThat(FileStores.failure(refused))
        .hasMessageContainingAll(ROOT + "a", "storage.objects.create");
  }

  @Test
  void closingAfterAFailedWriteStoresNothing() throws IOException {
    server.permissions().deny("storage.objects.create");
    try (OutputStream out = store.create(ROOT + "a")) {
      assertThatThrownBy(() -> out.write(new byte[9 << 20])).isInstanceOf(IOException.class);
      server.permissions().grant("roles/storage.objectUser");
    }

    assertThat(storage.list(ROOT)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          gs://landing/[z-a] | is not a valid pattern
          gs:/landing | is not of the form gs://bucket/name
          """)
  void aMistypedNameIsRefused(String pattern, String cause) {
    assertThatThrownBy(() -> store.match(pattern)).hasMessageContaining(cause);
  }

  @Test
  void aStreamWhoseSessionHasExpiredStoresNothing() {
    server.attach(
        "/upload/storage/v1/b/landing/",
        request -> request.method().equals("PUT") ? Reply.empty(410) : storage.handle(request));
    assertThatThrownBy(
            () -> {
              try (OutputStream out = store.create(ROOT + "large")) {
                out.write(new byte[17 << 20]);
              }
            })
        .hasMessageContaining("the upload session has expired");
    assertThat(storage.list(ROOT)).isEmpty();
  }
}
