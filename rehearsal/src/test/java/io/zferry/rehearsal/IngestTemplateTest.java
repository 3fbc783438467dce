package io.zferry.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ZferryException;
import io.zferry.testkit.storage.StorageService;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IngestTemplateTest {
  private static final String IN = "gs://landing/in/";
  private static final String OUTPUT = "gs://landing/orc";
  private static final String DATASET = Cloud.PROJECT + ".mainframe.";

  private final Cloud cloud = new Cloud(RepeatingRunner.class.getName());
  private final Postings first = Postings.of(1, 40, 0);
  private final Postings second = Postings.of(101, 40, 2);
  @TempDir Path folder;
  private String spool = "";

  @BeforeEach
  void upload() {
    RepeatingRunner.chance = new Random(1);
    cloud.storage.write(IN + "a.dat", first.bytes());
    cloud.storage.write(IN + "b.dat", second.bytes());
    cloud.storage.write(IN + "posting.cpy", Postings.COPYBOOK.getBytes(UTF_8));
  }

  @AfterEach
  void close() {
    cloud.close();
  }

  private void run(String... parameters) throws IOException {
    Map<String, String> named = new HashMap<>();
    Stream.of(parameters)
        .map(each -> each.split("=", 2))
        .forEach(each -> named.put(each[0], each[1]));
    cloud.run(named);
  }

  private int submit(Postings data, String... statements) throws Exception {
    try (Submission step = new Submission(cloud)) {
      int code = step.run(data.step(folder, List.of(statements)), folder, false);
      spool = step.spool();
      return code;
    }
  }

  @Test
  void parametersComeAfterTheOptionsFile() throws IOException {
    cloud.storage.write(IN + "o.yaml", "max-rejects: 1\nfile-column: SOURCE".getBytes(UTF_8));
    run(
        "input=" + IN + "*.dat",
        "copybook=" + IN + "posting.cpy",
        "options_file=" + IN + "o.yaml",
        "max_rejects=2",
        "rename=NOTE=MEMO; AMOUNT=AMOUNT",
        "encoding=",
        "table=mainframe.records",
        "cluster_by=POSTING_ID;MEMO",
        "partition_by=POSTING_ID:0:1000:100",
        "stats_table=mainframe.runs");
    assertThat(Postings.inTable(cloud, Cloud.TABLE))
        .hasSize(78)
        .containsAll(first.rows())
        .containsAll(second.rows());
    assertThat(cloud.bigQuery.table(Cloud.TABLE).toString())
        .contains("rangePartitioning", "[\"POSTING_ID\",\"MEMO\"]", "SOURCE");
    assertThat(cloud.bigQuery.rows(DATASET + "runs"))
        .singleElement()
        .satisfies(row -> assertThat(row.get("records_rejected").getAsInt()).isEqualTo(2));
  }

  @Test
  void reconcileCountSkipsTheTotalsAndDoesNotMakeAResubmittedStepANewRun() throws Exception {
    String table = "TABLE=" + Cloud.TABLE;

    assertThat(submit(first, table, "MODE=APPEND", "RECONCILE=COUNT")).isZero();
    assertThat(cloud.bigQuery.jobs().toString()).doesNotContain("SUM(");

    submit(first, table, "MODE=APPEND", "ALLOW-EXPIRED");
    assertThat(cloud.bigQuery.rows(Cloud.TABLE)).hasSize(40);

    assertThat(submit(Postings.of(101, 40, 0), table, "MODE=APPEND")).isZero();
    assertThat(cloud.bigQuery.jobs().toString()).contains("SUM(");
  }

  @Test
  void aManifestCanStopAtOrcFilesAndStillGetAStatsRow() throws Exception {
    assertThat(submit(first, "TABLE=" + Cloud.TABLE, "ACTION=SHIP", "GZIP")).isZero();
    run(
        "input=" + Cloud.STAGING + "/raw/*/*.manifest.json",
        "output=" + OUTPUT + "/",
        "stats_table=mainframe.runs");
    assertThat(Postings.inFolder(cloud, OUTPUT, folder)).isEqualTo(first.rows());
    assertThat(cloud.storage.list(OUTPUT))
        .containsExactly(OUTPUT + ".stats.json", OUTPUT + "/part-000000.orc");
    assertThat(cloud.bigQuery.tables()).containsExactly(DATASET + "runs");
    assertThat(cloud.bigQuery.rows(DATASET + "runs").get(0).get("table_name").getAsString())
        .isEqualTo(OUTPUT);
  }

  @Test
  @DisabledIfEnvironmentVariable(named = StorageService.EXTERNAL, matches = ".+")
  void aDamagedUploadOfAnOrcFileIsNoticedAndWrittenAgain() throws IOException {
    String[] parameters = {
      "input=" + IN + "a.dat",
      "copybook=" + IN + "posting.cpy",
      "output=" + OUTPUT,
      "mode=replace",
      "runner=DirectRunner"
    };
    run(parameters);
    byte[] whole = cloud.storage.read(OUTPUT + "/part-000000.orc");
    cloud.storage.faults().corrupt(2);
    run(parameters);
    assertThat(cloud.storage.read(OUTPUT + "/part-000000.orc")).isEqualTo(whole);
  }

  @Test
  void eachLoadOfAPlanHasItsOwnOutcomeAndAnyFailureFailsTheJob() throws Exception {
    assertThat(submit(first, "TABLE=mainframe.filled")).isZero();
    for (String table : List.of("filled", "good", "damaged")) {
      Postings data = table.equals("damaged") ? second : Postings.of(501, 9, 0);
      assertThat(submit(data, "TABLE=mainframe." + table, "ACTION=STAGE", "BATCH=night")).isZero();
    }
    assertThat(submit(first, "ACTION=LOAD-BATCH", "BATCH=night")).as(spool).isEqualTo(12);
    assertThat(spool).contains("already has rows", "AMOUNT");
    assertThat(cloud.bigQuery.tables())
        .containsExactlyInAnyOrder(DATASET + "filled", DATASET + "good");
    assertThat(Postings.inTable(cloud, DATASET + "filled")).hasSameElementsAs(first.rows());
    assertThat(Postings.inTable(cloud, DATASET + "good")).hasSize(9);
    assertThatThrownBy(() -> cloud.run(cloud.dataflow.launches().get(1).parameters()))
        .hasMessageContaining("of 3 loads failed")
        .hasMessageContaining("data.failed.json says why")
        .hasMessageNotContaining("X'");
    assertThat(
            cloud.storage.list(Cloud.STAGING + "/jobs/").stream()
                .filter(uri -> uri.endsWith("outcome.json"))
                .filter(uri -> !new String(cloud.storage.read(uri), UTF_8).contains("\"failure\"")))
        .as("successes, which a repeated job leaves alone")
        .hasSize(2);
  }

  @Test
  void aBadRecordsBytesStayInTheBucket() {
    assertThatThrownBy(
            () ->
                run("input=" + IN + "b.dat", "copybook=" + IN + "posting.cpy", "output=" + OUTPUT))
        .hasMessageContaining(OUTPUT + ".failed.json says why")
        .hasMessageNotContaining("X'");
    assertThat(new String(cloud.storage.read(OUTPUT + ".failed.json"), UTF_8))
        .contains("AMOUNT", "X'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"GZIP=NO", "GZIP"})
  void partsThatCloudStorageJoinedAreLoadedWhole(String gzip) throws Exception {
    Postings many = Postings.of(1, 40 * 300 * 1024 / first.bytes().length, 0);

    assertThat(submit(many, "TABLE=" + Cloud.TABLE, "PART-SIZE=1K", "SPLIT-SIZE=20000", gzip))
        .as(spool)
        .isZero();
    assertThat(cloud.storage.list(Cloud.STAGING + "/temp/pieces/")).hasSizeGreaterThan(32);
    assertThat(Postings.inTable(cloud, Cloud.TABLE).stream().sorted().toList())
        .isEqualTo(many.rows().stream().sorted().toList());
  }

  @Test
  void resubmittingARefusedCreateDoesNotOverwriteTheFolder() throws Exception {
    assertThat(submit(first, "OUTPUT=" + OUTPUT)).isZero();
    for (int submissions = 0; submissions < 2; submissions++) {
      assertThat(submit(Postings.of(501, 9, 0), "OUTPUT=" + OUTPUT)).as(spool).isEqualTo(12);
    }
    assertThat(Postings.inFolder(cloud, OUTPUT, folder)).isEqualTo(first.rows());
  }

  @Test
  void aJobLoadsManySmallDatasets() throws Exception {
    int datasets = Integer.getInteger("datasets", 8);
    for (int i = 0; i < datasets; i++) {
      submit(Postings.of(i, 5, 0), "TABLE=mainframe.t" + i, "ACTION=STAGE", "BATCH=night");
    }
    assertThat(submit(first, "ACTION=LOAD-BATCH", "BATCH=night")).as(spool).isZero();
    assertThat(cloud.dataflow.launches()).hasSize(1);
    for (int i = 0; i < datasets; i++) {
      assertThat(Postings.inTable(cloud, DATASET + "t" + i))
          .containsExactlyInAnyOrderElementsOf(Postings.of(i, 5, 0).rows());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          table=mainframe.t | give the parameter input
          input=@a.dat | either the parameter table or
          input=@a.dat table=mainframe.t output=@out | either the parameter table or
          input=@a.dat table=mainframe.t | need a copybook
          input=@a.dat output=@out mode=append | need a table
          input=@a.dat table=mainframe.t mode=upsert | create, replace, append, merge or overwrite
          input=@a.dat table=mainframe.t lrecl=wide | --lrecl wide
          input=@c.dat table=mainframe.t copybook=@posting.cpy | no data file
          input=@x.manifest.json;@a.dat table=mainframe.t | one manifest
          input=@x.manifest.json table=mainframe.t | there is no manifest
          plan=@plan.json max_rejects=1 | no other parameter
          plan=@posting.cpy | not a usable plan
          """)
  void wrongParametersStopTheLaunch(String parameters, String message) {
    assertThatThrownBy(() -> run(parameters.replace("@", IN).split(" ")))
        .isInstanceOf(ZferryException.class)
        .hasMessageContaining(message);
  }

  @Test
  void parametersMergeOverwriteAndGuardAnAppend() throws IOException {
    String[] common = {
      "copybook=" + IN + "posting.cpy", "table=mainframe.records", "input=" + IN + "a.dat"
    };
    run(ArrayUtils.addAll(common, "mode=append"));
    assertThatThrownBy(() -> run(ArrayUtils.addAll(common, "mode=append")))
        .isInstanceOf(RuntimeException.class);
    assertThat(cloud.bigQuery.rows(Cloud.TABLE)).hasSize(40);
    run(ArrayUtils.addAll(common, "mode=append", "run_id=2"));
    assertThat(cloud.bigQuery.rows(Cloud.TABLE)).hasSize(80);
    run(ArrayUtils.addAll(common, "mode=overwrite", "by=POSTING-ID"));

    Postings extract = Postings.of(11, 40, 0);
    cloud.storage.write(IN + "a.dat", extract.bytes());
    run(
        ArrayUtils.addAll(
            common,
            "mode=merge",
            "key=POSTING-ID",
            "delete_missing=true",
            "max_deletes=10",
            "history=true"));

    assertThat(Postings.inTable(cloud, Cloud.TABLE))
        .containsExactlyInAnyOrderElementsOf(extract.rows());
    assertThat(cloud.bigQuery.rows(Cloud.TABLE + "_history")).hasSize(40);
  }

  @Test
  void aStepMergesAndChecksItsKeyBeforeItShips() throws Exception {
    String[] merge = {"TABLE=" + Cloud.TABLE, "MODE=MERGE", "DELETE-MISSING"};
    assertThat(submit(first, ArrayUtils.add(merge, "KEY=POSTING-NO"))).isEqualTo(12);
    assertThat(spool).contains("KEY=POSTING-NO");
    assertThat(cloud.storage.list(Cloud.STAGING + "/raw/")).isEmpty();

    String[] keyed = ArrayUtils.add(merge, "KEY=POSTING-ID");
    assertThat(submit(first, keyed)).as(spool).isZero();
    assertThat(submit(Postings.of(101, 5, 0), keyed)).as(spool).isEqualTo(8);
    assertThat(spool).contains("MAX-DELETES=40");
    assertThat(submit(Postings.of(11, 40, 0), keyed)).as(spool).isZero();
    assertThat(submit(first, keyed)).as(spool).isZero();

    assertThat(spool).containsPattern("Inserted +10\\s+Updated +30\\s+Unchanged +0\\s+Deleted +10");
    assertThat(Postings.inTable(cloud, Cloud.TABLE))
        .containsExactlyInAnyOrderElementsOf(first.rows());
  }
}
