package io.zferry.rehearsal;

import static io.zferry.testkit.Holders.MARKERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.testkit.Holders;
import io.zferry.testkit.secrets.SecretManagerService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Planted values reach no object, table, job or spool line, from the JCL step or the template. */
class PrivacyTest {
  private static final String IN = "gs://inbox/";
  private static final String SECRET = "projects/rehearsal/secrets/mask";

  private final Cloud cloud = new Cloud("DirectRunner");
  @TempDir Path folder;

  @AfterEach
  void nothingInTheCloudHoldsAMarker() {
    try (cloud) {
      assertThat(cloud.storage.list("gs://landing/"))
          .isNotEmpty()
          .noneMatch(uri -> MARKERS.areIn(cloud.storage.read(uri)));
      assertThat(cloud.bigQuery.tables())
          .isNotEmpty()
          .noneMatch(
              table ->
                  MARKERS.areIn(cloud.bigQuery.rows(table) + " " + cloud.bigQuery.table(table)));
      assertThat(MARKERS.areIn(cloud.bigQuery.jobs() + " " + cloud.dataflow.launches())).isFalse();
    }
  }

  private String submit(int code, byte[] records, String key, String... more) throws Exception {
    List<String> statements = new ArrayList<>(List.of(more));
    Collections.addAll(
        statements,
        "TABLE=" + Cloud.TABLE,
        "STATS-TABLE=mainframe.runs",
        "MASK=CARD-NO=LAST4",
        "MASK=TAX-ID=TOKEN",
        "OMIT=FULL-NAME",
        "MASK-KEY=file:" + Files.writeString(folder.resolve("mask.key"), key, UTF_8));
    JobStep step =
        new JobStep(
            Files.write(folder.resolve("holders.dat"), records),
            Files.writeString(folder.resolve("holder.cpy"), Holders.COPYBOOK, UTF_8),
            "FB",
            Holders.LRECL,
            statements);
    try (Submission submission = new Submission(cloud)) {
      assertThat(submission.run(step, folder, false)).as(submission.spool()).isEqualTo(code);
      assertThat(MARKERS.areIn(submission.spool())).as(submission.spool()).isFalse();
      return submission.spool();
    }
  }

  private void launch(String input, String mode, String key) throws IOException {
    cloud.run(
        Map.of(
            "input",
            input,
            "copybook",
            IN + "holder.cpy",
            "table",
            Cloud.TABLE,
            "mode",
            mode,
            "mask",
            "CARD-NO=last4;TAX-ID=token",
            "omit",
            "FULL-NAME",
            "mask_key",
            key,
            "max_rejects",
            "1"));
  }

  private Set<String> tokens() {
    return cloud.bigQuery.rows(Cloud.TABLE).stream()
        .map(row -> row.get("TAX_ID").getAsString())
        .collect(Collectors.toSet());
  }

  @Test
  void stepAndTemplateMakeTheSameTokensOnceAndRefuseAnotherKey() throws Exception {
    submit(8, Holders.of(40, 7), Holders.KEY);
    assertThat(submit(8, Holders.shifted(17), Holders.KEY, "MAX-REJECTS=20"))
        .contains("record 21 cannot be masked");
    submit(4, Holders.of(40, 7), Holders.KEY, "MAX-REJECTS=1", "GZIP");
    assertThat(submit(12, Holders.of(9, 0), "00".repeat(16), "MODE=APPEND"))
        .contains("this run's key has");

    new SecretManagerService(cloud.server).addVersion(SECRET, Holders.KEY);
    cloud.storage.addBucket("inbox");
    cloud.storage.write(IN + "holder.cpy", Holders.COPYBOOK.getBytes(UTF_8));
    cloud.storage.write(IN + "holders.dat", Holders.of(11, 3));
    assertThatThrownBy(() -> launch(IN + "holders.dat", "append", "env:KEY"))
        .hasMessageContaining("only from Secret Manager");
    launch(IN + "holders.dat", "append", SECRET);
    assertThat(cloud.bigQuery.rows(Cloud.TABLE)).hasSize(39 + 10);
    assertThat(tokens()).hasSize(1);

    submit(0, Holders.of(9, 0), "00".repeat(16), "MODE=REPLACE");
    submit(0, Holders.of(8, 0), "00".repeat(16), "MODE=APPEND");
    assertThat(submit(12, Holders.of(7, 0), Holders.KEY, "MODE=APPEND"))
        .contains("this run's key has");
  }
}
