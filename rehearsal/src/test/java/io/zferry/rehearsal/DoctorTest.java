package io.zferry.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.pipelines.template.ExportOptions;
import io.zferry.pipelines.template.ExportTemplate;
import io.zferry.pipelines.template.Templates;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Permissions;
import io.zferry.testkit.bigquery.BigQueryService;
import io.zferry.testkit.bigquery.ReadService;
import io.zferry.testkit.cloudrun.CloudRunService;
import io.zferry.testkit.dataflow.DataflowService;
import io.zferry.testkit.dataflow.Launch;
import io.zferry.testkit.token.TokenService;
import io.zferry.zos.Uploader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** ACTION=VERIFY against the real templates. The step and the workers have separate permissions. */
@Timeout(60)
class DoctorTest {
  private static final String WORKER = "worker@rehearsal.iam.gserviceaccount.com";
  private static final String AS_WORKER = "--member=serviceAccount:" + WORKER;
  private static final String AS_STEP =
      "--member=serviceAccount:uploader@stand-in.iam.gserviceaccount.com";
  private static final String TEMPLATE = Cloud.STAGING + "/templates/ingest.json";
  private static final String EXPORT_TEMPLATE = Cloud.STAGING + "/templates/export.json";

  private final Cloud cloud = new Cloud("DirectRunner");
  private final GoogleStandIn network = new GoogleStandIn();
  private final Permissions step = network.permissions().revoke("roles/bigquery.dataEditor");
  private final Map<String, String> statements =
      new LinkedHashMap<>(
          Map.of("ACTION", "VERIFY", "DATASET", "mainframe", "SERVICE-ACCOUNT", WORKER));
  private String key = new TokenService(network).keyJson(Cloud.PROJECT);
  private ReadService reads;

  @TempDir Path folder;

  /** A set-up fault, planted in a site that works. */
  private interface Planting {
    void in(DoctorTest site) throws IOException;
  }

  @BeforeEach
  void deploy() throws IOException {
    reads = new ReadService(cloud.bigQuery);
    for (String prefix : List.of("/storage/", "/upload/", "/download/")) {
      network.attach(prefix, cloud.storage);
    }
    network.attach(BigQueryService.PATH, cloud.bigQuery);
    new DataflowService(network, this::runTemplate);
    network.attach(CloudRunService.PATH, cloud.cloudRun);
    cloud.storage.write(TEMPLATE, new byte[1]);
    cloud.storage.write(EXPORT_TEMPLATE, new byte[1]);
  }

  @AfterEach
  void close() {
    network.close();
    reads.close();
    cloud.close();
  }

  private void runTemplate(Launch launch) throws IOException {
    Map<String, String> parameters = new HashMap<>(launch.parameters());
    if (launch.template().equals(TEMPLATE)) {
      cloud.run(parameters);
    } else {
      parameters.put("readEndpoint", reads.endpoint());
      ExportTemplate.run(Templates.options(ExportOptions.class, cloud.arguments(parameters)))
          .waitUntilFinish();
    }
  }

  /** Returns the spool, with its commands joined into single lines. */
  private String verify(int returnCode) throws IOException, InterruptedException {
    Path data = Files.write(folder.resolve("prod.data"), "a secret".getBytes(UTF_8));
    List<String> cards =
        statements.entrySet().stream().map(each -> each.getKey() + "=" + each.getValue()).toList();
    Map<String, String> dds =
        new HashMap<>(
            new JobStep(data, data, "FB", 8, cards).allocate(folder, network.rootUrl(), key));
    dds.put("COPYBOOK", "DUMMY");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    dds.forEach(System::setProperty);
    try {
      int code = Uploader.run(new PrintStream(out, true, UTF_8));
      String spool = out.toString(UTF_8);
      assertThat(code).as(spool).isEqualTo(returnCode);
      assertThat(spool).doesNotContain("a secret", "PRIVATE KEY");
      return spool.replaceAll("( \\\\)?\\s+", " ");
    } finally {
      dds.keySet().forEach(System::clearProperty);
    }
  }

  @Test
  void sampleGoesToATableAndBackAndNothingElseIsTouched() throws Exception {
    cloud.bigQuery.addTable(Cloud.TABLE, "{schema: {fields: [{name: A, type: STRING}]}}");
    statements.put("EXPORT-TEMPLATE", EXPORT_TEMPLATE);
    statements.put("STATS-TABLE", "mainframe.runs");
    statements.put("CLOUD-RUN-JOB", Cloud.CLOUD_RUN_JOB);
    statements.put("CLOUD-RUN-LIMIT", "0");
    step.grant("roles/bigquery.dataEditor");
    assertThat(verify(0))
        .contains(
            "OK Java " + Runtime.version(),
            "Data IBM037, cards IBM1047",
            "COPYBOOK is DUMMY",
            "INFILE is PROD.DATA, RECFM=FB, LRECL=8. Its first record has 8 bytes.",
            "OK Load 4 rows with exact totals reached rehearsal.mainframe.zferry_doctor_",
            "OK Export 4 records came back, byte for byte.",
            "0 failed, 0 skipped")
        .containsSubsequence("OK Cloud Run", "OK Load 4 rows", "Dataflow job", "OK Load 4 rows");
    assertThat(cloud.bigQuery.tables()).containsExactly(Cloud.TABLE);
    assertThat(cloud.storage.list("gs://landing/")).containsOnly(TEMPLATE, EXPORT_TEMPLATE);
  }

  @Test
  void tableThatTheStepMayNotDeleteHoldsTheSampleAndExpires() throws Exception {
    assertThat(verify(0)).contains("within an hour", "SKIPPED Export Set EXPORT-TEMPLATE");
    String table = cloud.bigQuery.tables().get(0);
    assertThat(cloud.bigQuery.table(table).get("expirationTime").getAsLong())
        .isLessThanOrEqualTo(Instant.now().plus(Duration.ofHours(1)).toEpochMilli());
    assertThat(cloud.bigQuery.rows(table))
        .map(
            row ->
                row.get("HOLDER").getAsString()
                    + " "
                    + row.get("AMOUNT")
                    + " "
                    + row.get("BALANCE"))
        .containsExactlyInAnyOrder(
            "O'Hara, \"Jo\" 99999999999999999.99 999.99",
            "[Ærø] ¢¬|!^ -0.01 -999.99",
            "  back\\slash -12345678901234567.89 0",
            "NULL 0.1 -0.01");
  }

  @Test
  void withoutADatasetTheJobWritesFiles() throws Exception {
    statements.remove("DATASET");
    assertThat(verify(0)).contains("OK Load 4 rows", "SKIPPED Table Set DATASET");
    assertThat(cloud.storage.list("gs://landing/")).containsOnly(TEMPLATE, EXPORT_TEMPLATE);
  }

  private static Arguments fault(String name, Planting planting, String check, String remedy) {
    return Arguments.of(Named.of(name, planting), check, remedy);
  }

  private static String closedPort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "http://127.0.0.1:" + socket.getLocalPort();
    }
  }

  static List<Arguments> faults() {
    String newKey = "gcloud iam service-accounts keys create";
    String inProject = "gcloud projects add-iam-policy-binding rehearsal ";
    return List.of(
        fault("cut key", site -> site.key = site.key.substring(0, 300) + "}", "Key", newKey),
        fault(
            "key of no account",
            site -> site.key = site.key.replace("uploader@", "gone@"),
            "Sign-in",
            newKey),
        fault(
            "no route",
            site -> site.statements.put("ENDPOINT", closedPort()),
            "Network",
            "Set a proxy with PROXY"),
        fault(
            "no bucket",
            site -> site.statements.put("STAGING", "gs://mistyped/z"),
            "Bucket",
            "gcloud storage buckets create gs://mistyped --project=rehearsal"),
        fault(
            "bucket is read-only",
            site -> site.step.deny("storage.objects.create"),
            "Bucket",
            "gcloud storage buckets add-iam-policy-binding gs://landing "
                + AS_STEP
                + " --role=roles/storage.objectUser"),
        fault(
            "no template",
            site -> site.statements.put("TEMPLATE", "gs://landing/none.json"),
            "Template",
            "templates/deploy"),
        fault(
            "Dataflow is disabled",
            site -> site.step.disable("dataflow.googleapis.com"),
            "Dataflow",
            "gcloud services enable dataflow.googleapis.com --project=rehearsal"),
        fault(
            "may not launch",
            site -> site.step.deny("dataflow.jobs.create"),
            "Launch",
            inProject + AS_STEP + " --role=roles/dataflow.developer"),
        fault(
            "may not act as the worker",
            site -> site.step.revoke("roles/iam.serviceAccountUser"),
            "Launch",
            "gcloud iam service-accounts add-iam-policy-binding "
                + WORKER
                + " "
                + AS_STEP
                + " --role=roles/iam.serviceAccountUser"),
        fault(
            "no dataset",
            site -> site.statements.put("DATASET", "absent"),
            "Load",
            "bq mk --dataset rehearsal:absent"),
        fault(
            "BigQuery is disabled",
            site -> site.workers().disable("bigquery.googleapis.com"),
            "Load",
            "gcloud services enable bigquery.googleapis.com --project=rehearsal"),
        fault(
            "workers may not run jobs",
            site -> site.workers().revoke("roles/bigquery.jobUser"),
            "Load",
            inProject + AS_WORKER + " --role=roles/bigquery.jobUser"),
        fault(
            "workers may not create tables",
            site -> site.workers().deny("bigquery.tables.create"),
            "Load",
            "'GRANT `roles/bigquery.dataEditor` ON SCHEMA `rehearsal.mainframe`' 'TO \"serviceAccount:"
                + WORKER
                + "\"'"));
  }

  static List<Arguments> cloudRunFaults() {
    String onJob =
        "gcloud run jobs add-iam-policy-binding zferry-ingest --region=europe-west3 "
            + AS_STEP
            + " --role=";
    return List.of(
        fault(
            "may not run the Cloud Run job",
            site -> site.withCloudRun().deny("run.jobs.runWithOverrides"),
            "Cloud Run",
            onJob + "roles/run.jobsExecutorWithOverrides"),
        fault(
            "may not watch an execution",
            site -> site.withCloudRun().revoke("roles/run.viewer"),
            "Cloud Run",
            onJob + "roles/run.viewer"));
  }

  /** Names a job whose container does nothing, and returns the step's permissions. */
  private Permissions withCloudRun() {
    statements.put("CLOUD-RUN-JOB", Cloud.CLOUD_RUN_JOB);
    new CloudRunService(network, Cloud.CLOUD_RUN_RESOURCE, variables -> {});
    return step;
  }

  private Permissions workers() {
    return cloud.server.permissions();
  }

  @ParameterizedTest
  @MethodSource({"faults", "cloudRunFaults"})
  void namesTheFaultAndItsRemedy(Planting planting, String check, String remedy) throws Exception {
    planting.in(this);
    assertThat(verify(12)).containsSubsequence("FAILED " + check + " ", remedy, " 1 failed");
    assertThat(cloud.storage.list("gs://landing/")).containsOnly(TEMPLATE, EXPORT_TEMPLATE);
  }
}
