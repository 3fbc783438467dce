package io.zferry.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A failure on a worker or on the host names its options as control statements. */
@Timeout(60)
class SpoolHintsTest {
  private final Cloud cloud = new Cloud("DirectRunner");

  @TempDir Path folder;

  @AfterEach
  void close() {
    cloud.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TABLE=mainframe.records                      | 0 | 12 | MODE=replace
          TABLE=mainframe.other PARTITION-BY=NONE      | 0 | 12 | set FLATTEN
          TABLE=mainframe.other WHEN=NONE=1:POSTING    | 0 | 12 | WHEN=
          TABLE=mainframe.other DATE=NOTE=qq           | 0 | 12 | DATE=
          TABLE=mainframe.other                        | 1 | 8  | MAX-REJECTS
          OUTPUT=gs://landing/full                     | 0 | 12 | gs://landing/full
          """)
  void noSpoolLineNamesAFlag(String statements, int badRecords, int returnCode, String hint)
      throws Exception {
    cloud.bigQuery.addTable(Cloud.TABLE, "{schema: {fields: [{name: A, type: STRING}]}}");
    cloud.bigQuery.sql("INSERT INTO `" + Cloud.TABLE + "` VALUES ('a')");
    cloud.storage.write("gs://landing/full/part-00000.orc", new byte[1]);
    JobStep step =
        new JobStep(
            Files.write(folder.resolve("data"), Postings.of(1, 30, badRecords).bytes()),
            Files.writeString(folder.resolve("copybook"), Postings.COPYBOOK, UTF_8),
            "FB",
            20,
            List.of(statements.split(" ")));
    try (Submission submission = new Submission(cloud)) {
      assertThat(submission.run(step, folder, false)).as(submission.spool()).isEqualTo(returnCode);
      // A whole command, which is run off the host, has flags of its own.
      assertThat(submission.spool().replace("zferry show --format hex", ""))
          .contains(hint)
          .doesNotContainPattern("[ (]--[a-z]");
    }
  }
}
