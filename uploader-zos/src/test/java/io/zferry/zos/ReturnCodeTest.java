package io.zferry.zos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.Fault;
import io.zferry.testkit.Reply;
import io.zferry.testkit.logging.LoggingService;
import io.zferry.testkit.network.TlsFront;
import io.zferry.testkit.token.TokenService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ReturnCodeTest extends StepHarness {
  private List<String> records;

  @BeforeEach
  void allocateInput() throws IOException {
    records = infile(1, 30);
  }

  @Test
  void rejectsWithinTheLimitAreFour() throws Exception {
    pipeline.rejects = 2;

    load(4, "MAX-REJECTS=5");

    assertThat(spool()).contains("Records rejected 2", "NULLs for undecodable R.VIEW 3");
  }

  @ParameterizedTest
  @CsvSource({"DATA, 8", "SETUP, 12", "SERVICE, 16", "INTERNAL, 20"})
  void pipelinesFailureKeepsItsKindAndMessage(ZferryException.Kind kind, int code)
      throws Exception {
    pipeline.refusals.put(TABLE, new ZferryException(kind, "the cause in words"));

    load(code);

    assertThat(spool()).contains("FAILED. the cause in words");
  }

  @Test
  void bugOnTheHostIsTwentyWithAStackTraceAndNoAdviceToResubmit() throws Exception {
    server.attach(
        "/v1b3/projects/bank/locations/europe-west3/flexTemplates",
        request -> Reply.json(new JsonObject()));
    load(20);
    assertThat(spool())
        .contains("because of a bug", "NullPointerException", "at io.zferry.")
        .doesNotContain("safe to submit");
  }

  @Test
  void hintFromTheJobIsSpelledAsAStatement() throws Exception {
    pipeline.refusals.put(
        TABLE, ZferryException.setup("Use %s.", OptionRef.option("mode", "append")));
    load(12);
    assertThat(spool()).contains("Use MODE=append.");
  }

  @Test
  void verifyNamesAMissingRoleForLogging() throws Exception {
    server.attach(
        "/v2/entries:write",
        request -> {
          throw new ApiError(
              403,
              "forbidden",
              "Permission 'logging.logEntries.create' denied on resource (or it may not exist).");
        });
    assertThat(runAllowingFlags("ACTION=VERIFY", "LOG-NAME=zferry")).isEqualTo(12);
    assertThat(spool()).contains("FAILED Logging", "--role=roles/logging.logWriter");
  }

  @Test
  void successThatMissesARecordIsNotBelieved() throws Exception {
    pipeline.missing = 1;

    load(8);

    assertThat(spool()).contains("30 records were shipped");
  }

  @Test
  void fullQuotaMakesTheStepWait() throws Exception {
    dataflow.quota(0);
    Future<Integer> step = inBackground(() -> run("TABLE=books.ledger"));
    until(() -> dataflow.refusedForQuota() > 12);
    dataflow.quota(25);

    assertThat(step.get()).isZero();
    assertThat(spool()).containsOnlyOnce("quota is full");
    assertThat(rows()).isEqualTo(records);
  }

  @Test
  void jobThatTheQuotaRefusesAfterItsLaunchIsLaunchedAgain() throws Exception {
    pipeline.quotaFullAtStart = true;

    load(0);

    assertThat(dataflow.launches()).hasSize(2);
    assertThat(rows()).isEqualTo(records);
  }

  @Test
  void waitThatRunsOutIsSixteen() throws Exception {
    pipeline.gate = new CountDownLatch(1);

    load(16, "WAIT=0");

    assertThat(spool()).contains("may still load its rows");
  }

  @ParameterizedTest
  @EnumSource(Fault.class)
  void launchThatMeetsAFaultRunsOneJob(Fault fault) throws Exception {
    server.faults().once("flexTemplates:launch", fault);

    load(0);

    assertThat(dataflow.launches()).hasSize(1);
  }

  @Test
  void expiredTokenIsRenewed() throws Exception {
    tokens.expireAfter(2);

    load(0);

    assertThat(tokens.issued()).isGreaterThan(2);
  }

  @Test
  void missingBucketIsBadSetUp() throws Exception {
    load(12, "STAGING=gs://mistyped/z");

    assertThat(spool()).contains("gs://mistyped/z", "404", "does not exist");
  }

  @Test
  void storageThatStaysDownIsSixteen() throws Exception {
    IntStream.range(0, 100).forEach(i -> server.faults().once("/storage/", Fault.UNAVAILABLE));

    load(16);

    assertThat(spool()).contains("503");
  }

  @Test
  void federationExchangesTheExternalTokenAndAStaleOneIsBadSetUp() throws Exception {
    try (TlsFront front = new TlsFront(server, folder)) {
      Path token = Files.writeString(folder.resolve("jwt"), "stale-token", UTF_8);
      text("KEYFILE", tokens.federationJson(front.rootUrl(), token));
      String trust = String.join("+\n", ("TRUST=" + front.certificate()).split("(?<=\\G.{60})"));
      load(12, "PROJECT=bank", trust);
      assertThat(spool()).contains("invalid_grant").doesNotContain("stale-token");

      Files.writeString(token, TokenService.SUBJECT_TOKEN, UTF_8);
      load(0, "PROJECT=bank", trust);

      assertThat(rows()).isEqualTo(records);
    }
  }

  @Test
  void binaryKeyInPaddedRecordsIsRead() throws Exception {
    binary("KEYFILE", "FB", "80", Arrays.copyOf(tokens.keyJson("bank").getBytes(UTF_8), 80 * 30));

    load(0);

    assertThat(rows()).isEqualTo(records);
  }

  @Test
  void damagedKeyIsNotPrinted() throws Exception {
    text("KEYFILE", tokens.keyJson("bank").substring(0, 400) + "}");

    load(12);

    assertThat(spool()).contains("KEYFILE is not").doesNotContain("PRIVATE KEY", "MII");
  }

  @Test
  void cloudLoggingGetsTheReportWithoutRecordContents() throws Exception {
    LoggingService logging = new LoggingService(server);
    pipeline.refusals.put(TABLE, ZferryException.data("X'F1F2' is not packed"));

    load(8, "LOG-NAME=zferry");

    assertThat(logging.writes())
        .singleElement()
        .asString()
        .contains(
            "projects/bank/logs/zferry", "\"severity\":\"ERROR\"", "\"returnCode\":8", "FAILED")
        .doesNotContain("F1F2");
  }

  @Test
  void lostLogEntryLeavesTheCodeAlone() throws Exception {
    load(0, "LOG-NAME=zferry");

    assertThat(spool()).contains("Cloud Logging failed");
  }
}
