package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
  private static final String JOB =
      """
      defaults:
        warehouse: bank.duckdb
        copybook: r.cpy
        framing: fixed
        date: {"*-DATE": yyyyMMdd, "*-DAY": yyyyDDD}
      datasets:
        master:
          data: in/master.${day}
          mode: replace
        daily:
          data: ["in/daily.${day}.*"]
          mode: append
          omit: [OPEN-DATE]
      """;

  @TempDir Path folder;

  @BeforeEach
  void write() throws IOException {
    Files.writeString(
        folder.resolve("r.cpy"),
        "       01 R.\n         05 N PIC 99V99.\n         05 OPEN-DATE PIC 9(8).\n");
    Files.createDirectory(folder.resolve("in"));
    data("master.d1", "015020270104025020270105");
    data("daily.d1.a", "010020270104");
    data("daily.d1.b", "020020270104");
  }

  private void data(String name, String records) throws IOException {
    Files.write(folder.resolve("in").resolve(name), records.getBytes("IBM037"));
  }

  private Ran run(String job, String... more) throws IOException {
    String file = Files.writeString(folder.resolve("night.yaml"), job).toString();
    return Ran.of(
        Stream.concat(Stream.of("run", file, "--set=day=d1"), Stream.of(more))
            .toArray(String[]::new));
  }

  private String query(String sql) {
    return Ran.of(
            "query",
            sql,
            "--warehouse",
            folder + "/bank.duckdb",
            "--format=delimited",
            "--no-header")
        .done()
        .strip();
  }

  @Test
  void loadsEachDatasetWithTheDefaultsAndPathsFromTheFile() throws IOException {
    assertThat(run(JOB).done())
        .containsPattern("master +loaded +2 +0")
        .containsPattern("daily +loaded +2 +0")
        .contains("Finished 2 datasets");

    assertThat(query("SELECT sum(N), max(OPEN_DATE) FROM master")).isEqualTo("4.00,2027-01-05");
    assertThat(query("FROM daily")).isEqualToNormalizingNewlines("1.00\n2.00");
    assertThat(folder).isDirectoryNotContaining("glob:**/.*");
  }

  @Test
  void aFailedDatasetLeavesTheOthersLoadedAndOnlyFinishesTheNight() throws IOException {
    data("master.d1", "0150202701<b>");
    Ran failed = run(JOB);

    assertThat(failed.ended(1)).contains("zferry: master: ");
    assertThat(failed.out()).containsPattern("master +FAILED").contains("1 of 2 datasets failed.");
    assertThat(Ran.of("report", folder + "/night.yaml", "--output=-").done())
        .contains("1 of 2 datasets failed.", "Total of N: 3.00")
        .doesNotContain("01<b>");

    data("master.d1", "015020270104");
    assertThat(run(JOB, "--only=MASTER", "--json").done())
        .contains("\"LOADED\"")
        .doesNotContain("daily");
    assertThat(Ran.of("report", folder + "/night.yaml", "--output=-").done())
        .contains("Reconciled", "Total of N: 3.00", "Total of N: 1.50");
    assertThat(query("SELECT count(*) FROM daily")).isEqualTo("2");
  }

  @Test
  void checkNamesEveryFaultAndLeavesNoFile() throws IOException {
    assertThat(run(JOB, "--check").done()).contains("Checked 2 datasets. Nothing was loaded.");

    assertThat(
            run(
                    JOB.replace("in/master", "in/none").replace("[OPEN-DATE]", "[OPEN-DATO]"),
                    "--check")
                .ended(1))
        .contains("master: ", "none.d1", "daily: ", "Did you mean R.OPEN-DATE");
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .containsExactlyInAnyOrder("in", "r.cpy", "night.yaml");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mode: append  | mdoe: append     | line 12: there is no option "mdoe". Did you mean mode?
          mode: append  | mode: [a, b]     | line 12: mode takes one value
          mode: append  | mode: add        | line 10: daily: Invalid value for option
          daily.${day}  | daily.${night}   | line 11: ${night} has no value. Give it one with --set night=VALUE
          daily:        | MASTER:          | there is already a dataset MASTER
          mode: append  | table: master    | master and daily both load the table master
          mode: append  | project: other   | project is the same for a whole job
          datasets:     | sets:            | expected defaults or datasets
          mode: append  | partitions: 2    | partitions needs "source:"
          data: in/master.${day} | table: other | master has no data
          data: in/master.${day} | source: t | master: Specify the database
          """)
  void aMistakeStopsTheJobBeforeAnythingRuns(String right, String wrong, String message)
      throws IOException {
    assertThat(run(JOB.replace(right, wrong)).ended(1)).contains(message);
    assertThat(folder.resolve("bank.duckdb")).doesNotExist();
  }

  @Test
  void aJobWithNothingToRunFails() throws IOException {
    assertThat(run(JOB, "--only=mister").ended(1)).contains("has no dataset mister");
    assertThat(run("defaults:\n  framing: fixed\n").ended(1)).contains("has no datasets");
  }

  @Test
  void aDatasetAndASchemasTableCannotShareAName() throws Exception {
    SyncHarness.Scratch source = H2SyncTest.embedded();
    source.execute("CREATE TABLE \"master\" (id INT); CREATE USER reader PASSWORD '' ADMIN");
    String job =
        JOB.replace("master:", "all.master:").replace("mode: replace", "table: other")
            + "  all: {jdbc: '"
            + source.url()
            + "', user: reader, schema: public}\n";
    assertThat(run(job).ended(1))
        .contains("master is the name of a dataset and of a schema's table");
  }
}
