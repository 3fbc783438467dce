package io.zferry.testkit.dataflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Runs a template as Google's launcher does: in a process whose class path is one jar.
 *
 * @param key the file of the service account's key
 */
public record TemplateJar(Path jar, Path key) {
  /** Runs a main class to its end. If it fails, the exception holds its output. */
  public void run(String mainClass, List<String> arguments) throws IOException {
    run(mainClass, arguments, Map.of());
  }

  /** The same, with more variables in its environment. */
  public void run(String mainClass, List<String> arguments, Map<String, String> variables)
      throws IOException {
    List<String> command = new ArrayList<>();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Collections.addAll(command, java, "-XX:TieredStopAtLevel=1", "-cp", jar.toString(), mainClass);
    command.addAll(arguments);
    ProcessBuilder launcher = new ProcessBuilder(command).redirectErrorStream(true);
    launcher.environment().put("GOOGLE_APPLICATION_CREDENTIALS", key.toString());
    launcher.environment().put("NO_GCE_CHECK", "true");
    launcher.environment().putAll(variables);
    Process process = launcher.start();
    try {
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IOException(mainClass + " failed: " + output);
      }
    } finally {
      process.destroyForcibly();
    }
  }
}
