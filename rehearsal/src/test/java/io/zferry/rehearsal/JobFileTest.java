package io.zferry.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One JCL step ships all the datasets of a job file, and one job loads them. */
@Timeout(120)
class JobFileTest {
  private static final String JOB =
      """
      defaults:
        warehouse: bigquery
        dataset: mainframe
        copybook: copylib/POSTING.cpy
      datasets:
        master:
          data: PROD.MASTER
          mode: replace
        fresh:
          data: PROD.MASTER
        daily:
          data: PROD.D${day}
          mode: append
        merged:
          data: PROD.MASTER
          mode: merge
          key: [POSTING-ID]
          delete-missing: true
        days:
          data: PROD.D${day}
          mode: overwrite
          by: [day]
          constant: {day: "${day}"}
        late:
          data: PROD.LATE
          mode: append
      """;

  private final Cloud cloud = new Cloud("DirectRunner");
  @TempDir Path folder;
  private String spool = "";

  @AfterEach
  void close() {
    cloud.close();
  }

  private int submit(String job, boolean ownProcess) throws Exception {
    JobStep step =
        new JobStep(
            Files.writeString(folder.resolve("night.yaml"), job, UTF_8),
            Files.writeString(folder.resolve("POSTING"), Postings.COPYBOOK, UTF_8),
            "FB",
            80,
            List.of("SET=day=0104"));
    try (Submission submission = new Submission(cloud)) {
      for (String name : List.of("PROD_MASTER", "PROD_D0104", "PROD_LATE")) {
        submission.settings.putAll(Map.of(name + "_RECFM", "FB", name + "_LRECL", "20"));
      }
      int code = submission.run(step, folder, ownProcess);
      spool = submission.spool();
      return code;
    }
  }

  private int rows(String table) {
    return Postings.inTable(cloud, Cloud.PROJECT + ".mainframe." + table).size();
  }

  @Test
  void aMissingDatasetFailsAloneAndASecondSubmissionFinishesTheNight() throws Exception {
    Files.write(folder.resolve("PROD.MASTER"), Postings.of(1, 30, 0).bytes());
    Files.write(folder.resolve("PROD.D0104"), Postings.of(101, 7, 0).bytes());

    assertThat(submit(JOB, false)).as(spool).isEqualTo(12);
    assertThat(spool).contains("PROD.LATE cannot be allocated", "1 of the 6 datasets");
    assertThat(cloud.dataflow.launches()).hasSize(1);

    Files.write(folder.resolve("PROD.LATE"), Postings.of(201, 5, 0).bytes());
    assertThat(submit(JOB, true)).as(spool).isZero();
    assertThat(Stream.of("master", "fresh", "daily", "merged", "days", "late").map(this::rows))
        .containsExactly(30, 30, 7, 30, 7, 5);

    assertThat(submit(JOB.replace("  fresh:\n    data: PROD.MASTER\n", ""), false))
        .as(spool)
        .isZero();
    assertThat(spool).contains("PROD.D0104 is already in");
    assertThat(rows("daily")).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource({
    "mode: replace, mood: replace, line 8: there is no statement MOOD",
    "${day}, ${night}, Give it one with SET=night=VALUE",
    "bigquery, bank.duckdb, a JCL step loads only BigQuery",
    "mode: replace, table: daily, loads rehearsal.mainframe.daily twice"
  })
  void aMistakeStopsTheStepBeforeAnythingIsShipped(String right, String wrong, String message)
      throws Exception {
    assertThat(submit(JOB.replace(right, wrong), false)).as(spool).isEqualTo(12);
    assertThat(spool).contains(message);
    assertThat(cloud.storage.list(Cloud.STAGING + "/raw/")).isEmpty();
  }
}
