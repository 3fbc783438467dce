package io.zferry.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.options.SecretName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileStoresTest {
  @TempDir Path folder;

  @Test
  void takesTheNameOfAMissingFileForNoGlob() throws IOException {
    Files.writeString(folder.resolve("run1"), "other");

    FileStores.delete(List.of(folder + "/run[1]"));
    FileStores.move(List.of(folder + "/run?"), List.of(folder + "/moved"));

    assertThat(folder.toFile().list()).containsExactly("run1");
  }

  @Test
  void movesIntoANewFolderAndOverAFile() throws IOException {
    for (String text : List.of("first", "second")) {
      FileStores.write(folder + "/draft", text);
      FileStores.move(List.of(folder + "/draft"), List.of(folder + "/new/file"));
      assertThat(folder.resolve("new/file")).hasContent(text);
    }
  }

  @Test
  void refusesAFolderAsAFile() {
    assertThatThrownBy(() -> FileStores.match(folder.toString()))
        .hasMessageContaining(folder + " is a folder");
  }

  @Test
  void neverCutsASmallFileAtItsLimit() throws IOException {
    FileStores.write(folder + "/small", "12345");
    assertThat(FileStores.read(folder + "/small", 5).orElseThrow()).hasSize(5);
    assertThatThrownBy(() -> FileStores.read(folder + "/small", 4))
        .hasMessageContaining("larger than the limit of 4 bytes");
  }

  @Test
  void refusesAManagedSecretWhereNoManagerIsRegistered() {
    assertThatThrownBy(() -> Secrets.read(SecretName.of("projects/p/secrets/s", "key")))
        .hasMessageContaining("no access to Secret Manager");
  }
}
