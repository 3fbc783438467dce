package io.zferry.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rewrite that something disturbs fails, and leaves the folder marked as incomplete. */
class FolderRewriteTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource({"1, part-0.csv, A data file vanished", "101, INCOMPLETE, Another run wrote to"})
  void failsIfAFileIsDeletedMeanwhile(int count, String victim, String cause) throws IOException {
    String folder = Files.createDirectory(root.resolve("out")).toString();
    Map<String, String> files = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      files.put("part-" + i + ".csv", Files.createFile(root.resolve("new-" + i)).toString());
    }
    FileStore local = FileStores.of(folder);
    InvocationHandler deletesAfterAMove =
        (proxy, method, arguments) -> {
          Object result = method.invoke(local, arguments);
          if (method.getName().equals("move")) {
            local.delete(
                local.list(folder).stream().filter(file -> file.contains(victim)).toList());
          }
          return result;
        };
    FileStore disturbed =
        (FileStore)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {FileStore.class}, deletesAfterAMove);
    FolderRewrite rewrite = new FolderRewrite(disturbed, folder, "run", "csv");

    assertThatThrownBy(() -> rewrite.replace(files, () -> {}))
        .hasMessageContainingAll(cause, folder);
    assertThat(local.list(folder)).anyMatch(IncompleteMarker::isMarker);
  }
}
