package io.zferry.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What one whole process took, as GNU time reports it. */
public record Timing(double seconds, double processorSeconds, long peakBytes) {
  /** Runs a command, with its output in a log that is named if it fails. */
  public static Timing of(List<String> command, Path log) throws IOException, InterruptedException {
    return of(command, log, 0);
  }

  /** The same, for a command that must end with another status than 0. */
  public static Timing of(List<String> command, Path log, int status)
      throws IOException, InterruptedException {
    return run(logging(log), command, log, status);
  }

  /** The same, for a command that reads a file as its standard input. */
  public static Timing reading(Path input, List<String> command, Path log)
      throws IOException, InterruptedException {
    return run(logging(log).redirectInput(input.toFile()), command, log, 0);
  }

  /** The same, with its standard output in a file of its own. */
  static Timing of(List<String> command, Path output, Path log)
      throws IOException, InterruptedException {
    return run(
        new ProcessBuilder().redirectError(log.toFile()).redirectOutput(output.toFile()),
        command,
        log,
        0);
  }

  private static ProcessBuilder logging(Path log) {
    return new ProcessBuilder().redirectErrorStream(true).redirectOutput(log.toFile());
  }

  private static Timing run(ProcessBuilder process, List<String> command, Path log, int expected)
      throws IOException, InterruptedException {
    Path report = log.resolveSibling(log.getFileName() + ".time");
    process
        .command("time", "--quiet", "--format=%e %U %S %M", "--output=" + report)
        .command()
        .addAll(command);
    process
        .environment()
        .putAll(
            Map.of(
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME",
                "localhost",
                "NO_GCE_CHECK",
                "true"));
    int status = process.start().waitFor();
    String reported = Files.readString(report, UTF_8);
    Files.delete(report);
    if (status != expected) {
      throw new IOException("the process ended with status " + status + ". See " + log);
    }
    double[] figures =
        Stream.of(reported.strip().split(" ")).mapToDouble(Double::parseDouble).toArray();
    return new Timing(figures[0], figures[1] + figures[2], Math.round(figures[3] * 1024));
  }
}
