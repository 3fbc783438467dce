package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.zferry.testkit.Fault;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Reply;
import io.zferry.testkit.bigquery.BigQueryService;
import io.zferry.testkit.bigquery.ReadService;
import io.zferry.testkit.storage.StorageService;
import io.zferry.testkit.token.TokenService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** Each command is a process, which finds its key where a user's would. */
@Timeout(120)
class CloudCommandsTest {
  private static final String MANIFEST = "gs://landing/raw/" + RawCopy.MANIFEST;

  private final GoogleStandIn server = new GoogleStandIn();
  private final TokenService tokens = new TokenService(server);
  private final StorageService storage = new StorageService().addBucket("landing").attachTo(server);
  @TempDir Path folder;

  @BeforeEach
  void ship() throws IOException {
    RawCopy.files().forEach((name, bytes) -> storage.write("gs://landing/raw/" + name, bytes));
  }

  @AfterEach
  void close() {
    server.close();
  }

  private String run(int status, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    Collections.addAll(
        command,
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        System.getProperty("java.class.path"),
        Zferry.class.getName());
    Collections.addAll(command, arguments);
    Collections.addAll(command, "--project=bank", "--google-endpoint=" + server.rootUrl());
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    Path key = Files.writeString(folder.resolve("key.json"), tokens.keyJson("bank"), UTF_8);
    builder.environment().put("GOOGLE_APPLICATION_CREDENTIALS", key.toString());
    builder.environment().put("NO_GCE_CHECK", "true");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(status);
    return output;
  }

  @Test
  void loadTakesAManifestInABucketToBigQuery() throws Exception {
    try (BigQueryService bigQuery =
        new BigQueryService(storage::read).addDataset("bank", "shop", "EU")) {
      server.attach(BigQueryService.PATH, bigQuery);
      run(
          0,
          "load",
          MANIFEST,
          "--warehouse=bigquery",
          "--dataset=shop",
          "--staging=gs://landing/stage",
          "--stats-table=runs");
      assertThat(bigQuery.rows("bank.shop.PROD_ORDERS")).hasSize((int) RawCopy.records());
      assertThat(bigQuery.rows("bank.shop.runs")).hasSize(1);
      try (ReadService reads = new ReadService(bigQuery)) {
        compareFindsOneCentInBigQuery(bigQuery, reads);
      }
      assertThat(storage.list("gs://landing/stage/"))
          .containsExactly("gs://landing/stage/PROD_ORDERS.stats.json");
      assertThat(run(0, "report", "gs://landing/stage/PROD_ORDERS", "--output=" + folder))
          .startsWith("Reconciled.");
      assertThat(folder.resolve("PROD_ORDERS.report.html")).content(UTF_8).contains("PROD.ORDERS");
    }
  }

  @Test
  void doctorChecksBigQueryWithTheCallersKeyAndNamesAMissingRole() throws Exception {
    try (BigQueryService bigQuery =
        new BigQueryService(storage::read).addDataset("bank", "shop", "EU")) {
      server.attach(BigQueryService.PATH, bigQuery);
      String[] doctor = {"doctor", "--staging=gs://landing/stage", "--dataset=shop"};
      assertThat(run(0, doctor))
          .contains("4 rows came back unchanged", "Set --template to check Dataflow.", "0 failed");
      assertThat(bigQuery.tables()).isEmpty();
      server.permissions().revoke("roles/bigquery.jobUser");
      assertThat(run(1, doctor)).contains("FAILED  BigQuery", "--role=roles/bigquery.jobUser");
      assertThat(storage.list("gs://landing/stage/")).isEmpty();
    }
  }

  @Test
  void mergeJoinsShardsInABucketAndLeavesNothingOfAFailure() throws Exception {
    StringBuilder expected = new StringBuilder("n\n");
    for (int i = 0; i < 40; i++) {
      storage.write("gs://landing/shards/s" + i + ".csv", ("n\n" + i).getBytes(UTF_8));
      expected.append(i).append('\n');
    }
    String[] merge = {
      "merge", "gs://landing/shards/*", "--output=gs://landing/out/all.csv", "--replace"
    };
    run(0, merge);
    storage.write("gs://landing/shards/s39.csv", "m\n39".getBytes(UTF_8));
    assertThat(run(1, merge)).contains("s39.csv has the header [m]");
    assertThat(storage.list("gs://landing/out/")).containsExactly("gs://landing/out/all.csv");
    assertThat(storage.read("gs://landing/out/all.csv"))
        .asString(UTF_8)
        .isEqualTo(expected.toString());
  }

  @Test
  void convertGivesInABucketTheRowsThatShowGivesLocally() throws Exception {
    storage.write("gs://landing/in/orders.dat", Files.readAllBytes(RawCopy.DATA));
    storage.write("gs://landing/in/orders.cpy", Files.readAllBytes(RawCopy.COPYBOOK));

    run(
        0,
        "convert",
        "gs://landing/in/*.dat",
        "--copybook=gs://landing/in/orders.cpy",
        "--output=gs://landing/out",
        "--format=jsonl",
        "--replace",
        "--split-size=2000");
    assertThat(
            storage.list("gs://landing/out/").stream()
                .map(uri -> new String(storage.read(uri), UTF_8))
                .collect(Collectors.joining()))
        .isEqualTo(
            Ran.of(
                    "show",
                    RawCopy.DATA.toString(),
                    "--copybook=" + RawCopy.COPYBOOK,
                    "--format=jsonl",
                    "--all")
                .done());
  }

  @Test
  void gzipEncodedInputIsReadWholeAndEachRetryIsPrinted() throws Exception {
    storage.writeGzipEncoded("gs://landing/in/orders.dat", Files.readAllBytes(RawCopy.DATA));
    storage.writeGzipEncoded("gs://landing/in/orders.cpy", Files.readAllBytes(RawCopy.COPYBOOK));
    server.faults().once("POST /upload", Fault.UNAVAILABLE);

    String output =
        run(
            0,
            "convert",
            "gs://landing/in/orders.dat",
            "--copybook=gs://landing/in/orders.cpy",
            "--output=gs://landing/out",
            "--format=jsonl",
            "--split-size=500");

    assertThat(
            storage.list("gs://landing/out/part-").stream()
                .flatMap(uri -> new String(storage.read(uri), UTF_8).lines()))
        .hasSize((int) RawCopy.records());
    assertThat(output)
        .containsPattern("(?m)^zferry: Writing gs://landing/\\S+ failed: 503 .*Retrying in");
    assertThat(server.requests()).noneMatch(request -> request.contains("/batch"));
  }

  @Test
  void showReadsABucket() throws Exception {
    assertThat(run(0, "show", MANIFEST, "--format=jsonl", "--all").lines())
        .hasSize((int) RawCopy.records());
  }

  static boolean hasDataflow() {
    return OtherRunnersTest.isPresent("dataflow/DataflowRunner");
  }

  @Test
  @EnabledIf("hasDataflow")
  void dataflowGetsTheJobAndItsFailureIsTheCommands() throws Exception {
    List<String> submitted = new CopyOnWriteArrayList<>();
    server.attach(
        "/v1b3/",
        request -> {
          if (request.method().equals("POST")) {
            submitted.add(request.json().toString());
          }
          return Reply.json(
              JsonParser.parseString("{id: j, currentState: JOB_STATE_FAILED}").getAsJsonObject());
        });
    List<String> job =
        List.of(
            "convert",
            MANIFEST,
            "--runner=DataflowRunner",
            "--region=europe-west3",
            "--tempLocation=gs://landing/temp",
            "--dataflowEndpoint=" + server.rootUrl(),
            "--filesToStage=" + RawCopy.COPYBOOK,
            "--output=");
    assertThat(run(3, (String.join(" ", job) + "gs://landing/out").split(" ")))
        .contains("ended as FAILED");
    assertThat(submitted).singleElement().asString().contains("JOB_TYPE_BATCH");
    assertThat(run(1, (String.join(" ", job) + folder.resolve("out")).split(" ")))
        .contains("workers cannot reach");
  }

  private void compareFindsOneCentInBigQuery(BigQueryService bigQuery, ReadService reads)
      throws Exception {
    Set<String> tables = Set.copyOf(bigQuery.tables());
    String[] compare = {
      "compare",
      MANIFEST,
      "table:PROD_ORDERS",
      "--warehouse=bigquery",
      "--dataset=shop",
      "--staging=gs://landing/stage",
      "--output=" + folder + "/result",
      "--read-endpoint=" + reads.endpoint()
    };
    assertThat(run(0, compare)).contains("Equal: 200 rows");
    bigQuery.sql(
        "UPDATE `bank.shop.PROD_ORDERS` SET SHIPPED_NAME = SHIPPED_NAME + 0.01 WHERE ORDER_NO = (SELECT MIN(ORDER_NO) FROM `bank.shop.PROD_ORDERS`)");
    assertThat(
            run(
                1,
                Stream.concat(Stream.of(compare), Stream.of("--key=ORDER-NO"))
                    .toArray(String[]::new)))
        .contains("0 only on the right, 1 changed")
        .containsPattern("SHIPPED_NAME +1\n");
    assertThat(bigQuery.tables()).hasSameElementsAs(tables);
  }
}
