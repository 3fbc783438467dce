package io.zferry.pipelines.runner;

import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.common.base.Throwables;
import io.zferry.cloud.GoogleAccess;
import io.zferry.error.ZferryException;
import io.zferry.pipelines.bulk.TaskThreadOptions;
import java.time.Duration;
import java.util.List;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.extensions.gcp.options.GcsOptions;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.jspecify.annotations.Nullable;

/** Beam's options, as zferry's own pipelines want them. */
public final class Runners {

  private Runners() {}

  /**
   * Reads Beam's arguments.
   *
   * @param endpoint a root URL that stands for Google's APIs
   * @throws IllegalArgumentException where Beam does not know an argument
   */
  public static PipelineOptions options(
      List<String> arguments, @Nullable String project, @Nullable String endpoint) {
    PipelineOptions options =
        PipelineOptionsFactory.fromArgs(arguments.toArray(String[]::new)).create();
    tune(options, arguments);
    if (project != null) {
      options.as(GcsOptions.class).setProject(project);
    }
    if (endpoint != null) {
      options.as(GcsOptions.class).setGcsEndpoint(endpoint.replaceFirst("/*$", "/storage/v1/"));
    }
    return options;
  }

  /** Sets up the DirectRunner for real data. The options were read from {@code arguments}. */
  public static void tune(PipelineOptions parsed, List<String> arguments) {
    DirectOptions options = parsed.as(DirectOptions.class);
    if (options.getRunner() == DirectRunner.class) {
      // The DirectRunner polls for work on any thread that is idle, and so burns a whole core, as
      // during a load into DuckDB. It gets one thread, and Spread runs the tasks on its own.
      boolean given = arguments.stream().anyMatch(each -> each.startsWith("--targetParallelism"));
      options
          .as(TaskThreadOptions.class)
          .setLaneThreads(
              given ? options.getTargetParallelism() : Runtime.getRuntime().availableProcessors());
      options.setTargetParallelism(1);
    }
    options.setEnforceEncodability(false);
    options.setEnforceImmutability(false);
  }

  /** Google's APIs, with the credentials and the retry pause that a pipeline's options give. */
  public static GoogleAccess access(PipelineOptions options, @Nullable String endpoint) {
    GoogleAccess access =
        GoogleAccess.at(endpoint)
            .withFirstPause(
                Duration.ofMillis(options.as(RetryOptions.class).getFirstPauseMillis()));
    return options.as(GcsOptions.class).getGcpCredential() instanceof GoogleCredentials credentials
        ? access.withCredentials(credentials, new NetHttpTransport())
        : access;
  }

  /** The same, at the endpoint that the options give for Cloud Storage. */
  public static GoogleAccess storageAccess(PipelineOptions options) {
    String endpoint = options.as(GcsOptions.class).getGcsEndpoint();
    return access(options, endpoint == null ? null : endpoint.replaceFirst("storage/v1/?$", ""));
  }

  /** An empty pipeline, unless the runner refuses its options. */
  public static Pipeline pipeline(PipelineOptions options) {
    try {
      return Pipeline.create(options);
    } catch (RuntimeException refused) {
      throw new ZferryException(
          ZferryException.Kind.SETUP,
          options.getRunner().getSimpleName()
              + " cannot start: "
              + Throwables.getRootCause(refused).getMessage(),
          refused);
    }
  }

  /** Makes gs:// paths work before there is a pipeline. */
  public static void registerFileSystems(PipelineOptions options) {

    FileSystems.setDefaultPipelineOptions(options);
  }
}
