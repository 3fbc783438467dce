package io.zferry.files;

import static org.assertj.core.api.Assertions.assertThat;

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
}
