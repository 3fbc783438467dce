package io.zferry.templates;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.zferry.beam.portable.ReadProvider;
import io.zferry.beam.portable.WriteProvider;
import io.zferry.pipelines.template.ExportTemplate;
import io.zferry.pipelines.template.IngestTemplate;
import io.zferry.pipelines.template.SyncTemplate;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.bigquery.BigQueryService;
import io.zferry.testkit.bigquery.ReadService;
import io.zferry.testkit.dataflow.TemplateJar;
import io.zferry.testkit.storage.StorageService;
import io.zferry.testkit.token.TokenService;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.beam.model.expansion.v1.ExpansionApi;
import org.apache.beam.model.expansion.v1.ExpansionServiceGrpc;
import org.apache.beam.vendor.grpc.v1p69p0.io.grpc.ConnectivityState;
import org.apache.beam.vendor.grpc.v1p69p0.io.grpc.ManagedChannel;
import org.apache.beam.vendor.grpc.v1p69p0.io.grpc.ManagedChannelBuilder;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The jar and the image that are deployed. */
@Timeout(180)
class PackagedTemplateIT {
  private static final String INSIDE = "template/zferry-templates.jar";
  private static final Path JAR = Path.of("target/image", INSIDE);

  private final GoogleStandIn server = new GoogleStandIn();
  private final TokenService tokens = new TokenService(server);
  private final StorageService storage = new StorageService().addBucket("landing").attachTo(server);
  private final BigQueryService bigQuery =
      new BigQueryService(storage::read).addDataset("bank", "books", "europe-west3");

  @TempDir Path folder;

  @BeforeEach
  void start() throws IOException {
    server.attach(BigQueryService.PATH, bigQuery);
    for (String file : List.of("orders.dat", "orders.cpy")) {
      storage.write("gs://landing/" + file, Files.readAllBytes(Path.of("../examples", file)));
    }
  }

  @AfterEach
  void stop() {
    server.close();
    bigQuery.close();
  }

  private void launch(Class<?> template, String... parameters) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(parameters));
    Collections.addAll(
        arguments,
        "--project=bank",
        "--tempLocation=gs://landing/temp",
        "--gcsEndpoint=" + server.rootUrl() + "storage/v1/",
        "--googleEndpoint=" + server.rootUrl(),
        "--firstPauseMillis=2");
    Path key = Files.writeString(folder.resolve("key.json"), tokens.keyJson("bank"), UTF_8);
    new TemplateJar(JAR, key).run(template.getName(), arguments);
  }

  @Test
  void theImageHoldsTheJarAloneAndTellsTheLauncherWhereItIs() throws IOException {
    Map<String, Long> files = new HashMap<>();
    String settings = "";
    try (TarArchiveInputStream image =
        new TarArchiveInputStream(
            new BufferedInputStream(Files.newInputStream(Path.of("target/jib-image.tar"))))) {
      for (TarArchiveEntry entry = image.getNextEntry();
          entry != null;
          entry = image.getNextEntry()) {
        if (entry.getName().equals("config.json")) {
          settings = new String(image.readAllBytes(), UTF_8);
        } else if (entry.getName().endsWith(".tar.gz")) {
          TarArchiveInputStream layer =
              new TarArchiveInputStream(new GZIPInputStream(image, 1 << 16));
          for (TarArchiveEntry file = layer.getNextEntry();
              file != null;
              file = layer.getNextEntry()) {
            if (file.isFile()) {
              files.put(file.getName(), file.getSize());
            }
          }
        }
      }
    }
    assertThat(files).containsExactly(Map.entry(INSIDE, Files.size(JAR)));
    JsonObject container =
        JsonParser.parseString(settings).getAsJsonObject().getAsJsonObject("config");
    assertThat(container.get("Entrypoint").getAsString())
        .isEqualTo("/opt/google/dataflow/java_template_launcher");
    assertThat(container.get("Env").toString())
        .contains(
            "FLEX_TEMPLATE_JAVA_MAIN_CLASS=" + IngestTemplate.class.getName(),
            "FLEX_TEMPLATE_JAVA_CLASSPATH=/" + INSIDE);
  }

  @Test
  void theDataflowRunnerWritesTheJobGraphAndMainEnds() throws Exception {
    storage.discardAbove(16 << 20);

    launch(
        IngestTemplate.class,
        "--runner=DataflowRunner",
        "--region=europe-west3",
        "--jobName=orders",
        "--templateLocation=gs://landing/job_object",
        "--stagingLocation=gs://landing/staging",
        "--dataflowEndpoint=" + server.rootUrl(),
        "--input=gs://landing/*.dat",
        "--copybook=gs://landing/orders.cpy",
        "--max_rejects=1",
        "--output=gs://landing/orc");

    assertThat(new String(storage.read("gs://landing/job_object"), UTF_8))
        .contains("JOB_TYPE_BATCH", "Ingest/Decode/Decode", "Ingest/Publish", "Ingest/Report")
        .doesNotContain("PRIVATE KEY", "ya29.");
    assertThat(storage.list("gs://landing/staging/"))
        .anyMatch(uri -> uri.contains("zferry-templates"))
        .anyMatch(uri -> uri.endsWith(".pb"));
    assertThat(storage.list("gs://landing/orc")).isEmpty();
    assertThat(server.requests()).noneMatch(request -> request.contains("v1b3"));
  }

  @Test
  void theJarLoadsADatasetAndExportsTheSameBytes() throws IOException {
    launch(
        IngestTemplate.class,
        "--runner=DirectRunner",
        "--input=gs://landing/orders.dat",
        "--copybook=gs://landing/orders.cpy",
        "--table=books.orders");

    byte[] dataset = storage.read("gs://landing/orders.dat");
    assertThat(bigQuery.rows("bank.books.orders")).hasSize(dataset.length / 110);

    try (ReadService reads = new ReadService(bigQuery)) {
      launch(
          ExportTemplate.class,
          "--runner=DirectRunner",
          "--readEndpoint=" + reads.endpoint(),
          "--query=SELECT * FROM books.orders ORDER BY ORDER_NO",
          "--copybook=gs://landing/orders.cpy",
          "--output=gs://landing/back");
    }
    assertThat(storage.read("gs://landing/back")).isEqualTo(dataset);
  }

  @Test
  void theJarSyncsATableThroughADriverFromTheBucket() throws Exception {
    String url = "jdbc:h2:" + folder.resolve("source");
    try (Connection source = DriverManager.getConnection(url, "sa", "")) {
      source
          .createStatement()
          .execute(
              "CREATE TABLE t (id INT PRIMARY KEY, amount DECIMAL(9,2)); INSERT INTO t VALUES (1, 0.01)");
    }
    URI driver = org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI();
    storage.write("gs://landing/h2.jar", Files.readAllBytes(Path.of(driver)));

    launch(
        SyncTemplate.class,
        "--runner=DirectRunner",
        "--jdbc=" + url,
        "--user=sa",
        "--driver_jars=gs://landing/h2.jar",
        "--source=t",
        "--table=books.t");

    assertThat(bigQuery.rows("bank.books.t")).hasToString("[{\"ID\":1,\"AMOUNT\":0.01}]");
  }

  @Test
  void theJarIsAnExpansionServiceThatOffersMainframeIo() throws Exception {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-jar",
                JAR.toString(),
                "" + port,
                "--filesToStage=" + JAR)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile());
    command.environment().put("NO_GCE_CHECK", "true");
    Process service = command.start();
    ManagedChannel channel =
        ManagedChannelBuilder.forAddress("127.0.0.1", port).usePlaintext().build();
    try {
      while (service.isAlive() && channel.getState(true) != ConnectivityState.READY) {
        channel.resetConnectBackoff();
        Thread.sleep(100);
      }
      assertThat(service.isAlive()).as(Files.readString(folder.resolve("log"))).isTrue();

      ExpansionApi.DiscoverSchemaTransformResponse found =
          ExpansionServiceGrpc.newBlockingStub(channel)
              .discoverSchemaTransform(
                  ExpansionApi.DiscoverSchemaTransformRequest.getDefaultInstance());

      assertThat(found.getSchemaTransformConfigsMap())
          .containsKeys(new ReadProvider().identifier(), new WriteProvider().identifier());
    } finally {
      channel.shutdownNow();
      service.destroyForcibly();
    }
  }
}
