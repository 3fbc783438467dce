package io.zferry.zos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.gson.JsonObject;
import com.ibm.jzos.MvsConsole;
import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.cloudrun.PlanOwner;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.ZferryException;
import io.zferry.run.manifest.Plan;
import io.zferry.testkit.Fault;
import io.zferry.testkit.Reply;
import io.zferry.testkit.cloudrun.CloudRunService;
import io.zferry.testkit.dataflow.Launch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A step whose site names a Cloud Run job. The container is scripted, and asks who owns the plan.
 */
class CloudRunTest extends StepHarness {
  private static final String JOB = "CLOUD-RUN-JOB=ZFERRY-INGEST";
  private static final String APPEND = "MODE=APPEND";

  private final AtomicInteger loads = new AtomicInteger();
  private final CloudRunService cloudRun =
      new CloudRunService(
          server, "projects/bank/locations/europe-west3/jobs/zferry-ingest", this::execute);
  private volatile CountDownLatch started = new CountDownLatch(0);
  private List<String> records;

  @BeforeEach
  void allocateInput() throws IOException {
    records = infile(1, 200);
  }

  private void execute(Map<String, String> variables) throws IOException, InterruptedException {
    started.await();
    String plan = variables.get("ZFERRY_PLAN");
    String self = variables.get("CLOUD_RUN_EXECUTION");
    GoogleCredentials key =
        GoogleCredentials.fromStream(
            new ByteArrayInputStream(tokens.keyJson("bank").getBytes(UTF_8)));
    Bucket bucket =
        new Bucket(GoogleAccess.at(server.rootUrl()).withCredentials(key, new NetHttpTransport()));
    if (PlanOwner.offer(bucket, plan, self).equals(Optional.of(self))) {
      loads.incrementAndGet();
      pipeline.run(
          new Launch("bank", "", self, "", Map.of(Plan.PARAMETER, plan), new JsonObject()));
    }
  }

  private FutureTask<Integer> startAndHold(String... statements) throws InterruptedException {
    pipeline.gate = new CountDownLatch(1);
    FutureTask<Integer> step = inBackground(() -> run(statements));
    until(() -> spool().contains("is RUNNING") && loads.get() == 1);
    return step;
  }

  @ParameterizedTest
  @CsvSource({"2K, 1", "1G, 1", "99999g, 1", "1K, 0", "0, 0"})
  void planBelowTheLimitRunsOnCloudRunAndAnyOtherOnDataflow(String limit, int executions)
      throws Exception {
    load(0, JOB, "CLOUD-RUN-LIMIT=" + limit);

    assertThat(rows()).isEqualTo(records);
    assertThat(cloudRun.executions()).hasSize(executions);
    assertThat(dataflow.launches()).hasSize(1 - executions);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PRIVATE-IPS",
        "SUBNETWORK=regions/europe-west3/subnetworks/inner",
        "KMS-KEY=projects/p/locations/l/keyRings/r/cryptoKeys/k"
      })
  void stepThatNamesANetworkOrKeyStaysOnDataflowUnlessALimitIsStated(String statement)
      throws Exception {
    load(0, JOB, statement, "MODE=REPLACE");
    assertThat(cloudRun.executions()).isEmpty();

    load(0, JOB, statement, "MODE=REPLACE", "CLOUD-RUN-LIMIT=2G");
    assertThat(cloudRun.executions()).hasSize(1);
  }

  @Test
  void limitIsForAllTheDatasetsOfABatch() throws Exception {
    assertThat(run("ACTION=STAGE", "BATCH=B", "TABLE=books.one")).isZero();
    assertThat(run("ACTION=STAGE", "BATCH=B", "TABLE=books.two")).isZero();
    set("INFILE", "DUMMY");

    assertThat(run("ACTION=LOAD-BATCH", "BATCH=B", JOB, "CLOUD-RUN-LIMIT=3K"))
        .as(this::spool)
        .isZero();
    assertThat(cloudRun.executions()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"LOST_REPLY", "ERROR_AFTER_EFFECT"})
  void ofTwoExecutionsAfterALostAnswerOnlyOneLoads(Fault fault) throws Exception {
    server.faults().once(":run", fault);

    load(0, JOB, APPEND);

    cloudRun.awaitExecutions();
    assertThat(cloudRun.executions()).hasSize(2);
    assertThat(loads).hasValue(1);
    assertThat(rows()).isEqualTo(records);
  }

  @Test
  void executionOfAStepThatGaveUpNeverLoads() throws Exception {
    started = new CountDownLatch(1);
    server.faults().once(":run", Fault.ERROR_AFTER_EFFECT);
    server.attach(
        CloudRunService.PATH,
        request -> {
          Reply reply = cloudRun.handle(request);
          server.permissions().deny("run.jobs.run");
          return reply;
        });

    load(12, JOB);
    started.countDown();
    cloudRun.awaitExecutions();

    assertThat(cloudRun.executions()).hasSize(1);
    assertThat(rows()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {JOB, "CLOUD-RUN-LIMIT=0"})
  void resubmittedStepWaitsForTheExecutionWhereverItWouldRunItself(String site) throws Exception {
    FutureTask<Integer> first = startAndHold("TABLE=books.ledger", JOB, APPEND);
    MvsConsole.getMvsCommandCallback().handleStop();
    assertThat(first.get()).isEqualTo(16);

    FutureTask<Integer> second = inBackground(() -> run("TABLE=books.ledger", site, APPEND));
    until(() -> spool().contains("Waiting for it"));
    pipeline.gate.countDown();

    assertThat(second.get()).as(this::spool).isZero();
    assertThat(cloudRun.executions()).hasSize(1);
    assertThat(dataflow.launches()).isEmpty();
    assertThat(rows()).isEqualTo(records);
  }

  @Test
  void lateExecutionOfAKilledStepCannotOverwriteNewerData() throws Exception {
    started = new CountDownLatch(1);
    server.attach(
        CloudRunService.PATH,
        request -> {
          Reply reply = cloudRun.handle(request);
          server.permissions().revoke("roles/storage.objectUser");
          return reply;
        });
    load(12, JOB, "MODE=REPLACE");
    server.permissions().grant("roles/storage.objectUser");
    List<String> newer = infile(2, 50);

    load(0, "MODE=REPLACE");
    started.countDown();
    cloudRun.awaitExecutions();

    assertThat(cloudRun.executions()).hasSize(1);
    assertThat(rows()).isEqualTo(newer);
  }

  @ParameterizedTest
  @CsvSource({
    "time-out, FAILED, The configured timeout was reached",
    "cancel, CANCELLED, Cancelled by user",
    "crash, FAILED, Its log is at https://"
  })
  void executionWithoutAResultGives16AndARestartLoadsOnce(String fault, String state, String cause)
      throws Exception {
    FutureTask<Integer> step = startAndHold("TABLE=books.ledger", JOB, APPEND);
    switch (fault) {
      case "time-out" -> cloudRun.executions().get(0).timeOut();
      case "cancel" -> cloudRun.executions().get(0).cancel();
      default -> {
        pipeline.crashAfterPublishing = true;
        pipeline.gate.countDown();
      }
    }
    assertThat(step.get()).isEqualTo(16);
    assertThat(spool()).contains("ended as " + state, "may or may not be loaded", cause);

    pipeline.crashAfterPublishing = false;
    pipeline.gate.countDown();
    load(0, JOB, APPEND);

    assertThat(rows()).isEqualTo(records);
  }

  @Test
  void deletedExecutionIsNotWaitedFor() throws Exception {
    FutureTask<Integer> step = startAndHold("TABLE=books.ledger", JOB);
    cloudRun.executions().get(0).delete();
    assertThat(step.get()).isEqualTo(16);

    pipeline.gate.countDown();
    load(0, JOB);

    assertThat(rows()).isEqualTo(records);
  }

  @Test
  void endOfTheWaitGives16() throws Exception {
    pipeline.gate = new CountDownLatch(1);

    load(16, JOB, "WAIT=0");

    assertThat(spool()).contains("has not ended, and may still load its rows");
  }

  @Test
  void siteMayLeaveCloudRun() throws Exception {
    load(0, JOB, "MODE=REPLACE");
    server.permissions().disable("run.googleapis.com");

    load(0, "MODE=REPLACE");

    assertThat(dataflow.launches()).hasSize(1);
  }

  @Test
  void rejectsAndBadDataHaveTheirUsualCodes() throws Exception {
    pipeline.rejects = 2;
    load(4, JOB);
    pipeline.refusals.put(TABLE, ZferryException.data("Too many rejects."));
    load(8, JOB, "MODE=REPLACE");
  }

  @Test
  void faultsInTheSetUpGive12() throws Exception {
    load(12, "CLOUD-RUN-JOB=projects/bank/jobs/x");
    assertThat(spool()).contains("without its project or region");
    load(12, "CLOUD-RUN-JOB=absent");
    assertThat(spool()).contains("jobs/absent failed: 404");
    cloudRun.deleteImage();
    load(12, JOB);
    assertThat(spool()).contains("could not start. Image not found.");
    assertThat(rows()).isEmpty();
    assertThat(dataflow.launches()).isEmpty();
  }
}
