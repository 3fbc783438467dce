package io.zferry.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.testkit.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real container of the Cloud Run job, behind the real step. */
@Timeout(60)
class CloudRunIngestTest {
  private static final List<String> APPEND =
      List.of("TABLE=" + Cloud.TABLE, "MODE=APPEND", "CLOUD-RUN-JOB=" + Cloud.CLOUD_RUN_JOB);

  private final Cloud cloud = new Cloud("DirectRunner");
  private final Submission submission = new Submission(cloud);
  @TempDir Path folder;

  @AfterEach
  void close() {
    submission.close();
    cloud.close();
  }

  @Test
  void secondExecutionOfALostLaunchLoadsNothing() throws Exception {
    Postings postings = Postings.of(1, 100, 0);
    submission.network.faults().once(":run", Fault.ERROR_AFTER_EFFECT);

    int code = submission.run(postings.step(folder, APPEND), folder, false);
    cloud.cloudRun.awaitExecutions();

    assertThat(code).as(submission::spool).isZero();
    assertThat(cloud.cloudRun.executions()).hasSize(2);
    assertThat(cloud.dataflow.launches()).isEmpty();
    assertThat(Postings.inTable(cloud, Cloud.TABLE))
        .containsExactlyInAnyOrderElementsOf(postings.rows());

    int calls = cloud.server.requests().size();
    String plan =
        cloud.storage.list(Cloud.STAGING).stream()
            .filter(uri -> uri.endsWith("plan.json"))
            .findFirst()
            .orElseThrow();
    cloud.execute(variables(plan, "0"));
    assertThat(cloud.server.requests().stream().skip(calls))
        .noneMatch(call -> call.contains("bigquery") || call.contains("plan.json"));
  }

  @Test
  void badDataGives8AndFailsTheExecution() throws Exception {
    int code = submission.run(Postings.of(1, 100, 3).step(folder, APPEND), folder, false);

    assertThat(code).as(submission::spool).isEqualTo(8);
    assertThat(submission.spool()).contains("is FAILED", "AMOUNT");
    assertThat(Postings.inTable(cloud, Cloud.TABLE)).isEmpty();
  }

  @Test
  void retriedTaskAndOneWithNoPlanAreRefused() {
    assertThatThrownBy(() -> cloud.execute(variables("gs://landing/plan.json", "1")))
        .hasMessageContaining("Only the first attempt");
    assertThatThrownBy(() -> cloud.execute(Map.of()))
        .hasMessageContaining("ZFERRY_PLAN is not set");
  }

  private static Map<String, String> variables(String plan, String attempt) {
    return Map.of(
        "ZFERRY_PLAN", plan, "CLOUD_RUN_EXECUTION", "late", "CLOUD_RUN_TASK_ATTEMPT", attempt);
  }
}
