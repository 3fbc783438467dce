package io.zferry.cli;

import com.google.common.base.Strings;
import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.ManagedSecrets;
import io.zferry.cloud.storage.BucketFileStore;
import io.zferry.files.FileStores;
import io.zferry.files.Secrets;
import io.zferry.pipelines.runner.Runners;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to reach Google Cloud. */
final class CloudFlags {
  private static final String ENDPOINT_VARIABLE = "ZFERRY_GOOGLE_ENDPOINT";

  @Option(names = "--project", paramLabel = "ID", description = "The Google Cloud project.")
  @Nullable String project;

  @Option(
      names = "--google-endpoint",
      paramLabel = "URL",
      description =
          "A private endpoint for Google's APIs. Default: the variable " + ENDPOINT_VARIABLE + ".")
  @Nullable String endpoint;

  @Nullable String chosenEndpoint() {
    return endpoint != null ? endpoint : Strings.emptyToNull(System.getenv(ENDPOINT_VARIABLE));
  }

  GoogleAccess access() {
    return GoogleAccess.at(chosenEndpoint());
  }

  PipelineOptions pipelineOptions(List<String> beamArguments) {
    return Runners.options(beamArguments, project, chosenEndpoint());
  }

  /**
   * Makes gs:// paths and Secret Manager work. A local run does not load the Cloud Storage client.
   */
  void reach(Stream<String> paths) {
    Secrets.register(name -> ManagedSecrets.read(access(), name));
    if (!paths.allMatch(FileStores::isLocal)) {
      BucketFileStore.register(this::access);
    }
  }
}
