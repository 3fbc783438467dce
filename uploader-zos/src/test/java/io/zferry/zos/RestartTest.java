package io.zferry.zos;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.error.ZferryException;
import io.zferry.testkit.dataflow.Launch;
import io.zferry.testkit.storage.StorageService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestartTest extends StepHarness {
  @ParameterizedTest
  @ValueSource(strings = {"GZIP=NO", "GZIP"})
  @DisabledIfEnvironmentVariable(named = StorageService.EXTERNAL, matches = ".+")
  void resumedUploadSendsOnlyPartsThatAreMissingChangedOrOld(String gzip) throws Exception {
    List<String> records = infile(1, 1000);
    load(0, "ACTION=SHIP", gzip);
    storage.delete(parts().get(0));
    storage.write(parts().get(1), new byte[1020]);
    storage.backdate(parts().get(2), Duration.ofDays(2));

    load(0, gzip);

    assertThat(spool()).contains("Parts: 10, of which 7 were there already");
    assertThat(rows()).isEqualTo(records);
  }

  @ParameterizedTest
  @ValueSource(strings = {"GZIP=NO", "GZIP"})
  void joinedPartsAreResumedWithAnyNumberOfThreads(String gzip) throws Exception {
    List<String> records = infile(1, 102 * 300);
    load(0, "ACTION=SHIP", "THREADS=9", gzip);
    storage.delete(RAW + TABLE + "/" + lastManifest().dataset().parts().get(256).name());
    storage.delete(storage.list("gs://landing/z/temp/pieces/").get(0));
    server.faults().randomly(3, 0.02);

    load(0, "THREADS=1", gzip);

    assertThat(spool()).contains("Parts: 300, of which 299 were there already");
    assertThat(rows()).isEqualTo(records);
  }

  @Test
  void partsOfAnotherNightAreNotMixedIn() throws Exception {
    infile(1, 1000);
    load(0, "ACTION=SHIP");
    List<String> tonight = infile(2, 500);

    load(0);

    assertThat(rows()).isEqualTo(tonight);
  }

  @ParameterizedTest
  @ValueSource(strings = {"CREATE", "REPLACE", "APPEND"})
  void resubmittedStepReattachesToItsJob(String mode) throws Exception {
    List<String> records = infile(1, 300);
    stopWhileJobRuns(mode);
    set("JOBID", "JOB00002");

    Future<Integer> again =
        inBackground(() -> run("TABLE=Bank:books.ledger", "MODE=" + mode, "GZIP", "PART-SIZE=2K"));
    until(() -> spool().contains("Waiting for it"));
    pipeline.gate.countDown();

    assertThat(again.get()).isZero();
    assertThat(dataflow.launches()).hasSize(1);
    assertThat(rows()).isEqualTo(records);
  }

  @ParameterizedTest
  @ValueSource(strings = {"CREATE", "APPEND"})
  void successThatNoStepReportedIsReportedOnce(String mode) throws Exception {
    List<String> records = infile(1, 30);
    stopWhileJobRuns(mode);
    pipeline.gate.countDown();
    dataflow.awaitJobs();

    load(0, "MODE=" + mode);
    assertThat(spool()).contains("earlier submission");
    load(mode.equals("APPEND") ? 8 : 12, "MODE=" + mode);

    assertThat(rows()).isEqualTo(records);
  }

  @ParameterizedTest
  @ValueSource(strings = {"CREATE", "APPEND"})
  void jobThatDiedAfterPublishingDoesNotDoubleRows(String mode) throws Exception {
    List<String> records = infile(1, 30);
    pipeline.crashAfterPublishing = true;
    load(16, "MODE=" + mode);
    assertThat(spool()).contains("ended as FAILED", "the worker was lost");
    pipeline.crashAfterPublishing = false;

    load(0, "MODE=" + mode, "MAX-REJECTS=1");

    assertThat(rows()).isEqualTo(records);
  }

  @Test
  void reportedAppendIsRefusedUntilThereIsANewRunId() throws Exception {
    List<String> records = infile(1, 30);
    load(0, "MODE=APPEND");

    load(8, "MODE=APPEND");
    assertThat(spool()).contains("already loaded at 2027-01-02T03:04:05Z", "JOB00001", "RUNID");
    assertThat(rows()).isEqualTo(records);

    load(0, "MODE=APPEND", "RUNID=2");
    assertThat(rows()).isEqualTo(both(records, records));
  }

  @Test
  void jobThatFailedOnDataIsLaunchedAgainOnResubmission() throws Exception {
    List<String> records = infile(1, 30);
    pipeline.refusals.put(TABLE, ZferryException.data("too many rejects"));
    load(8, "MODE=APPEND");
    pipeline.refusals.clear();

    load(0, "MODE=APPEND", "MAX-REJECTS=5");

    assertThat(rows()).isEqualTo(records);
  }

  @Test
  void eachJobHasATempFolderOfItsOwn() throws Exception {
    infile(1, 30);
    load(0);

    Launch launch = dataflow.launches().get(0);
    assertThat(launch.environment().get("tempLocation").getAsString())
        .isEqualTo("gs://landing/z/temp/" + launch.jobName());
  }

  @Test
  void emptyDatasetMayBeAppendedEveryNight() throws Exception {
    infile(1, 0);

    load(0, "MODE=APPEND");
    load(0, "MODE=APPEND");

    assertThat(rows()).isEmpty();
  }

  @Test
  void replaceAlwaysLoadsEvenDataThatWasThereBefore() throws Exception {
    for (long night : new long[] {1, 2, 1, 1}) {
      List<String> records = infile(night, 30);
      pipeline.tables.remove(TABLE);

      load(0, "MODE=REPLACE");

      assertThat(rows()).isEqualTo(records);
    }
  }

  @Test
  void jobOfAStoppedStepCannotOverwriteNewerData() throws Exception {
    infile(1, 30);
    stopWhileJobRuns("REPLACE");
    List<String> newer = infile(2, 30);

    Future<Integer> step = inBackground(() -> run("TABLE=books.ledger", "MODE=REPLACE"));
    until(() -> spool().contains("Waiting for it"));
    assertThat(dataflow.launches()).hasSize(1);
    pipeline.gate.countDown();

    assertThat(step.get()).isZero();
    assertThat(rows()).isEqualTo(newer);
  }

  @Test
  void seededFaultsNeitherLoseNorDoubleARow() throws Exception {
    List<String> expected = new ArrayList<>();
    server.faults().randomly(7, 0.15);
    storage.faults().randomly(7, 0.1).shortPages(1);
    for (int night = 0; night < 10; night++) {
      expected.addAll(infile(night, 300));

      load(0, "MODE=APPEND");
    }

    assertThat(server.faults().injected()).isGreaterThan(10);
    assertThat(rows()).isEqualTo(expected);
  }
}
