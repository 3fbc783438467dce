package io.zferry.cli;

import io.zferry.files.FileStores;
import io.zferry.pipelines.runner.Runners;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import picocli.CommandLine.ParameterException;

/** Beam's options for a command's pipeline. They take a second, and are made in the background. */
final class BeamStart implements Supplier<PipelineOptions> {
  private final Function<IllegalArgumentException, ParameterException> refusal;
  private final List<String> arguments;
  private final CompletableFuture<PipelineOptions> options;

  /** {@code refusal} words an argument that Beam does not take. */
  BeamStart(
      CloudFlags cloud,
      List<String> arguments,
      Function<IllegalArgumentException, ParameterException> refusal) {
    this.refusal = refusal;
    this.arguments = arguments;
    options = CompletableFuture.supplyAsync(() -> cloud.pipelineOptions(arguments));
  }

  /** Waits only where there are arguments to refuse, or paths that need Beam's file systems. */
  void reach(Stream<String> paths) {
    if (!arguments.isEmpty() || !paths.allMatch(FileStores::isLocal)) {
      Runners.registerFileSystems(get());
    }
  }

  @Override
  public PipelineOptions get() {
    try {
      return options.join();
    } catch (CompletionException failed) {
      throw failed.getCause() instanceof IllegalArgumentException wrong
          ? refusal.apply(wrong)
          : failed;
    }
  }
}
