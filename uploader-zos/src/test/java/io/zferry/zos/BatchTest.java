package io.zferry.zos;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.error.ZferryException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BatchTest extends StepHarness {
  @Test
  void oneJobLoadsEachStagedDatasetToItsOwnTable() throws Exception {
    storage.faults().shortPages(2);
    Map<String, List<String>> expected = new HashMap<>();
    for (int i = 0; i < 5; i++) {
      expected.put("bank.books.t" + i, stage("S" + i, "t" + i, "CREATE", i));
    }
    assertThat(pipeline.tables).isEmpty();

    loadBatch(0);

    assertThat(dataflow.launches()).hasSize(1);
    assertThat(pipeline.tables).isEqualTo(expected);
    loadBatch(12);
    assertThat(spool()).contains("is empty");
  }

  @Test
  void wholeJobMayBeSubmittedAgainAfterOneDatasetIsMended() throws Exception {
    List<String> good = stage("S1", "good", "APPEND", 1);
    stage("S2", "ledger", "APPEND", 2);
    pipeline.refusals.put(TABLE, ZferryException.data("bad sign"));
    loadBatch(8);
    loadBatch(8);
    pipeline.refusals.clear();

    stage("S1", "good", "APPEND", 1);
    List<String> mended = stage("S2", "ledger", "APPEND", 3);
    loadBatch(0);

    assertThat(pipeline.tables).isEqualTo(Map.of("bank.books.good", good, TABLE, mended));
  }

  @Test
  void appendsOfDifferentRecordsAddUpAndARepeatDoesNot() throws Exception {
    List<String> first = stage("S1", "ledger", "APPEND", 1);
    stage("S1", "ledger", "APPEND", 2);
    List<String> second = stage("S1", "ledger", "APPEND", 2);

    loadBatch(0);

    assertThat(rows()).containsExactlyInAnyOrderElementsOf(both(first, second));
  }

  @Test
  void twoReplacementsOfOneTableAreRefused() throws Exception {
    stage("S1", "ledger", "REPLACE", 1);
    stage("S2", "ledger", "REPLACE", 2);

    loadBatch(12);

    assertThat(spool()).contains("2 datasets for this target");
    assertThat(dataflow.launches()).isEmpty();
  }

  @Test
  void aSecondMergeFromOneStepDoesNotDropTheFirst() throws Exception {
    for (int night = 1; night <= 2; night++) {
      infile(night, 20);
      assertThat(
              run(
                  "ACTION=STAGE",
                  "BATCH=night",
                  "TABLE=books.ledger",
                  "MODE=MERGE",
                  "CONSTANT=K=1",
                  "KEY=K"))
          .as(spool())
          .isZero();
    }
    set("INFILE", "DUMMY");

    loadBatch(12);

    assertThat(spool()).contains("2 datasets for this target");
  }

  @Test
  void datasetStagedAnotherNightIsNotLoaded() throws Exception {
    stage("S1", "ledger", "REPLACE", 1);

    assertThat(run("ACTION=LOAD-BATCH", "BATCH=NIGHT", "MAX-AGE=0")).isEqualTo(12);

    assertThat(spool()).contains("may belong to an earlier run");
    assertThat(rows()).isEmpty();
  }

  private List<String> stage(String step, String table, String mode, long seed) throws Exception {
    List<String> records = infile(seed, 20);
    set("JOB_STEP", step);
    assertThat(run("ACTION=STAGE", "BATCH=night", "TABLE=books." + table, "MODE=" + mode))
        .as(spool())
        .isZero();
    set("INFILE", "DUMMY");
    return records;
  }

  private void loadBatch(int returnCode) throws Exception {
    assertThat(run("ACTION=LOAD-BATCH", "BATCH=NIGHT")).as(spool()).isEqualTo(returnCode);
  }
}
