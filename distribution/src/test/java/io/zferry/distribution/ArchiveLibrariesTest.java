package io.zferry.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On real jars. {@code .ci/installs} runs the archive that is made of all of them. */
class ArchiveLibrariesTest {
  @TempDir Path folder;

  private static Path jarOf(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private List<String> entries(Path original) throws IOException {
    try (ZipFile jar = new ZipFile(folder.resolve(original.getFileName()).toFile())) {
      return jar.stream().map(entry -> entry.getName()).toList();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "linux, linux_amd64 linux_arm64, linux/amd64 linux/aarch64 linux/s390x aix/ppc64, darwin|win/",
    "macos, osx_universal, darwin/aarch64 darwin/x86_64, linux|win/",
    "windows, windows_amd64, win/amd64, linux|darwin",
    "all, linux_amd64 linux_arm64 osx_universal windows_amd64, linux/amd64 darwin/aarch64 win/amd64, none"
  })
  void eachPlatformHasItsOwnNativeLibraries(
      String platform, String duckDb, String zstd, String foreign) throws Exception {
    Path driver = jarOf(DuckDBDriver.class);
    Path codec = jarOf(Zstd.class);

    ArchiveLibraries.write(List.of(driver, codec), folder, Platform.named(platform));

    assertThat(entries(driver))
        .contains("org/duckdb/DuckDBDriver.class")
        .filteredOn(entry -> entry.startsWith("libduckdb"))
        .map(entry -> entry.replace("libduckdb_java.so_", ""))
        .containsExactlyInAnyOrder(duckDb.split(" "));
    assertThat(entries(codec))
        .filteredOn(entry -> entry.contains("libzstd"))
        .map(entry -> entry.substring(0, entry.lastIndexOf('/')))
        .contains(zstd.split(" "))
        .noneMatch(place -> place.matches("(" + foreign + ").*"));
    assertThat(folder.resolve("for-" + platform.replace("all", "macos"))).exists();
  }

  @Test
  void unknownPlatformIsRefused() {
    assertThatThrownBy(() -> Platform.named("Linux x86"))
        .hasMessageContaining("linux, macos, windows or all");
  }
}
