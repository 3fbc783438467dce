package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.zferry.beam.MainframeIO;
import io.zferry.options.ReadOption;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs with the profile flink or spark, on a cluster that the runner embeds. */
class OtherRunnersTest {
  private static final String[] ON_FLINK = {
    "--runner=FlinkRunner", "--flinkConfDir=../config/flink"
  };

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

  @Test
  void mainframeIoWritesBackWhatItReadsOnFlink() throws IOException {
    assumeTrue(isPresent("flink/FlinkRunner"));
    Path copybook =
        Files.writeString(
            folder.resolve("r.cpy"), "       01 R. 05 N PIC 9(4) COMP. 05 T PIC X OCCURS 2.");
    ByteBuffer records = ByteBuffer.allocate(2000);
    for (short n = 0; records.hasRemaining(); n++) {
      records.putShort(n).putShort((short) 0xC1C2);
    }
    Path data = Files.write(folder.resolve("in.dat"), records.array());
    Path output = folder.resolve("out.dat");
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(ON_FLINK).create());

    pipeline
        .apply(
            MainframeIO.read()
                .from(data.toString())
                .withCopybook(copybook.toString())
                .withOption(ReadOption.SPLIT_SIZE, "301"))
        .apply(MainframeIO.write().to(output.toString()).withCopybook(copybook.toString()));
    pipeline.run().waitUntilFinish();

    assertThat(sortedRecords(output)).hasSize(500).isEqualTo(sortedRecords(data));
  }

  private static int[] sortedRecords(Path file) throws IOException {
    IntBuffer records = ByteBuffer.wrap(Files.readAllBytes(file)).asIntBuffer();
    return IntStream.range(0, records.limit()).map(records::get).sorted().toArray();
  }

  @Test
  void syncCopiesEveryRowOnFlink() throws IOException, SQLException {
    assumeTrue(isPresent("flink/FlinkRunner"));
    SyncContract.Scratch source = H2SyncTest.embedded();
    source.execute("CREATE TABLE t (id INT PRIMARY KEY) AS SELECT x FROM SYSTEM_RANGE(1, 1000)");
    Path password = Files.writeString(folder.resolve("password"), source.password());
    String warehouse = "--warehouse=" + folder.resolve("w.duckdb");

    Ran.of(
            "sync",
            "--jdbc=" + source.url(),
            "--user=" + source.user(),
            "--password=file:" + password,
            "--source=t",
            "--partitions=3",
            warehouse,
            ON_FLINK[0],
            ON_FLINK[1])
        .done();

    assertThat(
            Ran.of("query", "SELECT count(*) n, sum(id) total FROM t", warehouse, "--format=jsonl")
                .done())
        .isEqualToIgnoringNewLines("{\"n\":1000,\"total\":500500}");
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
    return StoredFiles.required(RunStats.class, folder.resolve(output + ".stats.json").toString());
  }
}
