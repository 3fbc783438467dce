package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.StatsJson;
import io.zferry.run.stats.TableStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs with the profile flink or spark, on a cluster that the runner embeds. */
class OtherRunnersTest {
  @TempDir Path folder;

  static boolean isPresent(String runner) {
    return Zferry.class.getResource("/org/apache/beam/runners/" + runner + ".class") != null;
  }

  @ParameterizedTest
  @CsvSource({
    "flink, FlinkRunner, --flinkConfDir=../config/flink",
    "spark, SparkRunner, --sparkMaster=local[2]"
  })
  void totalsAndFilesAreThoseOfTheDirectRunner(String profile, String runner, String setting)
      throws IOException {
    assumeTrue(isPresent(profile + "/" + runner));
    RunStats direct = convert("direct");
    RunStats other = convert(profile, "--runner=" + runner, setting);
    assertThat(other.recordsWritten()).isEqualTo(RawCopy.records());
    assertThat(other.inputs()).isEqualTo(direct.inputs());
    TableStats table = other.tables().get(0);
    assertThat(table.columns()).isEqualTo(direct.tables().get(0).columns());
    assertThat(table.files()).hasSizeGreaterThan(1).hasSameSizeAs(direct.tables().get(0).files());
    for (String file : table.files()) {
      assertThat(Path.of(file))
          .hasSameBinaryContentAs(folder.resolve("direct").resolve(Path.of(file).getFileName()));
    }
  }

  private RunStats convert(String output, String... more) throws IOException {
    Stream<String> arguments =
        Stream.of(
            "convert",
            RawCopy.DATA.toString(),
            "--copybook=" + RawCopy.COPYBOOK,
            "--split-size=1000",
            "--output=" + folder.resolve(output));
    Ran.of(Stream.concat(arguments, Stream.of(more)).toArray(String[]::new)).done();
    return StatsJson.read(Files.readString(folder.resolve(output + ".stats.json"), UTF_8));
  }
}
