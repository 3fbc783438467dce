package io.zferry.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.zferry.beam.files.BeamFileStore;
import io.zferry.error.ZferryException.Kind;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.pipelines.template.IngestOptions;
import io.zferry.pipelines.template.Templates;
import io.zferry.testkit.storage.StorageService;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;

/** The store that MainframeIO uses in other people's pipelines, on Beam's own gs:// file system. */
class BeamFileStoreTest {
  private static final String PATH = "gs://landing/in/a.dat";

  private final Cloud cloud = new Cloud("DirectRunner");
  private final BeamFileStore store = new BeamFileStore();

  @BeforeEach
  void registerFileSystems() {
    Templates.options(IngestOptions.class, cloud.arguments(Map.of()));
  }

  @AfterEach
  void close() {
    cloud.close();
  }

  @Test
  void gzipEncodedObjectHasAnUnknownSizeAndIsReadWhole() throws IOException {
    cloud.storage.writeGzipEncoded(PATH, new byte[5000]);
    cloud.storage.write("gs://landing/in/b.dat", new byte[7]);

    assertThat(store.match("gs://landing/in/*"))
        .extracting(FileEntry::size)
        .containsExactly(FileEntry.UNKNOWN_SIZE, 7L);
    assertThat(store.read(PATH, 9000).orElseThrow()).hasSize(5000);
  }

  @Test
  @DisabledIfEnvironmentVariable(named = StorageService.EXTERNAL, matches = ".+")
  void writesMovesAndDeletesWithRequestsThatGooglesModelHas() throws IOException {
    store.write(PATH, "a");
    store.write(PATH + "2", "b");
    store.move(List.of(PATH), List.of("gs://landing/out/a"));
    store.deleteFolder("gs://landing/in");

    assertThat(cloud.storage.list("gs://landing/")).containsExactly("gs://landing/out/a");
  }

  @Test
  void missingPermissionIsASetUpError() {
    cloud.server.permissions().deny("storage.objects.list");

    IOException refused =
        catchThrowableOfType(IOException.class, () -> store.match("gs://landing/*"));

    assertThat(FileStores.failure(refused).kind()).isEqualTo(Kind.SETUP);
  }
}
