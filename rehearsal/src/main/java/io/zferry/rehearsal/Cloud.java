package io.zferry.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.auth.Credentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import io.zferry.pipelines.template.CloudRunIngest;
import io.zferry.pipelines.template.IngestOptions;
import io.zferry.pipelines.template.IngestTemplate;
import io.zferry.pipelines.template.Parameter;
import io.zferry.pipelines.template.Templates;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.bigquery.BigQueryService;
import io.zferry.testkit.cloudrun.CloudRunService;
import io.zferry.testkit.dataflow.DataflowService;
import io.zferry.testkit.dataflow.TemplateJar;
import io.zferry.testkit.storage.StorageService;
import io.zferry.testkit.token.TokenService;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.beam.sdk.extensions.gcp.auth.CredentialFactory;
import org.apache.beam.sdk.extensions.gcp.options.GcsOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The stand-ins of one project. Its Dataflow runs the real template from the launch parameters. */
final class Cloud implements AutoCloseable {
  static final String PROJECT = "rehearsal";
  static final String REGION = "europe-west3";
  static final String STAGING = "gs://landing/zferry";
  static final String TABLE = PROJECT + ".mainframe.records";

  static final String CLOUD_RUN_JOB = "zferry-ingest";
  static final String CLOUD_RUN_RESOURCE =
      "projects/" + PROJECT + "/locations/" + REGION + "/jobs/" + CLOUD_RUN_JOB;
  private static final Map<String, String> KEYS_BY_ENDPOINT = new ConcurrentHashMap<>();

  final GoogleStandIn server = new GoogleStandIn();
  final TokenService tokens = new TokenService(server);
  final StorageService storage = new StorageService().addBucket("landing").attachTo(server);
  final BigQueryService bigQuery =
      new BigQueryService(storage::read, storage::list).addDataset(PROJECT, "mainframe", REGION);
  final DataflowService dataflow;
  final CloudRunService cloudRun = new CloudRunService(server, CLOUD_RUN_RESOURCE, this::execute);

  private final String runner;
  private volatile @Nullable TemplateJar packaged;

  /** Beam loses credentials that are set as an object, but keeps the name of their factory. */
  public record WorkerCredentials(String key) implements CredentialFactory {
    public static WorkerCredentials fromOptions(PipelineOptions options) {
      return new WorkerCredentials(
          requireNonNull(KEYS_BY_ENDPOINT.get(options.as(GcsOptions.class).getGcsEndpoint())));
    }

    @Override
    public Credentials getCredential() throws IOException {
      return ServiceAccountCredentials.fromStream(new ByteArrayInputStream(key.getBytes(UTF_8)))
          .createScoped("https://www.googleapis.com/auth/cloud-platform");
    }
  }

  Cloud(String runner) {
    this.runner = runner;
    server.attach(BigQueryService.PATH, bigQuery);
    KEYS_BY_ENDPOINT.put(storageEndpoint(), tokens.keyJson(PROJECT));
    dataflow =
        new DataflowService(server, launch -> run(launch.parameters()))
            .declare(
                Parameter.all(IngestOptions.class).stream()
                    .map(Parameter::name)
                    .collect(Collectors.toSet()));
  }

  /** Runs later jobs from the jar that is deployed, and not from this process's classes. */
  void deploy(Path jar, Path folder) throws IOException {
    packaged =
        new TemplateJar(
            jar,
            Files.writeString(folder.resolve("worker-key.json"), tokens.keyJson(PROJECT), UTF_8));
  }

  /** Does what the launcher and the workers do, and throws if the job fails. */
  void run(Map<String, String> parameters) throws IOException {
    TemplateJar jar = packaged;
    if (jar != null) {
      jar.run(IngestTemplate.class.getName(), launcherArguments(parameters));
      return;
    }
    IngestTemplate.run(Templates.options(IngestOptions.class, arguments(parameters)))
        .waitUntilFinish();
  }

  /** Does what the Cloud Run job's container does, and throws if its exit status is not 0. */
  void execute(Map<String, String> variables) throws IOException {
    TemplateJar jar = packaged;
    if (jar != null) {
      jar.run(CloudRunIngest.class.getName(), launcherArguments(Map.of()), variables);
    } else {
      CloudRunIngest.run(variables, arguments(Map.of()));
    }
  }

  /** The arguments of a template that runs in this process. */
  String[] arguments(Map<String, String> parameters) {
    List<String> arguments = launcherArguments(parameters);
    arguments.add("--credentialFactoryClass=" + WorkerCredentials.class.getName());
    return arguments.toArray(String[]::new);
  }

  /** What the launcher passes to a template's main class. */
  private List<String> launcherArguments(Map<String, String> parameters) {
    List<String> arguments = new ArrayList<>();
    Map<String, String> given = new HashMap<>(Map.of("runner", runner));
    given.putAll(parameters);
    given.forEach((name, value) -> arguments.add("--" + name + "=" + value));
    Collections.addAll(
        arguments,
        "--project=" + PROJECT,
        "--tempLocation=" + STAGING + "/temp",
        "--gcsEndpoint=" + storageEndpoint(),
        "--googleEndpoint=" + server.rootUrl(),
        "--firstPauseMillis=2");
    return arguments;
  }

  private String storageEndpoint() {
    return server.rootUrl() + "storage/v1/";
  }

  @Override
  public void close() {
    server.close();
    bigQuery.close();
    KEYS_BY_ENDPOINT.remove(storageEndpoint());
  }
}
