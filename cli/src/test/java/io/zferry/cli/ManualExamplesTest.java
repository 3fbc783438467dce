package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.testkit.project.PracticeProject;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each {@code sh} block of the manual that has a {@code text} block after it, and compares the
 * output. Java cannot change its working folder, so one further process runs all the commands.
 */
@Timeout(180)
class ManualExamplesTest {
  private static final Pattern EXAMPLE =
      Pattern.compile("(?s)```sh\n([^`]*)```\n\n```text\n([^`]*)```");
  private static final String TUTORIAL = "docs/tutorial.md";

  @Test
  void theCommandsPrintWhatThePagesShow(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path pages = Files.createDirectory(folder.resolve("pages"));
    try (PracticeProject project = new PracticeProject()) {
      ProcessBuilder builder =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-XX:+UseSerialGC",
                  "-cp",
                  System.getProperty("java.class.path"),
                  ManualExamplesTest.class.getName(),
                  ManualPage.ROOT.toString(),
                  pages.toString())
              .directory(Files.createDirectory(folder.resolve("work")).toFile())
              .redirectErrorStream(true);
      builder.environment().putAll(project.variables(folder));
      Process process = builder.start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as(output).isZero();
    }
    assertThat(EXAMPLE.matcher(ManualPage.of(TUTORIAL).text()).results()).hasSizeGreaterThan(8);
    for (ManualPage page : ManualPage.all()) {
      page.requireText(
          Files.readString(pages.resolve(page.path().getFileName()), UTF_8),
          ManualExamplesTest::steady);
    }
  }

  /** Hides what differs from run to run: a job's seconds, and the keys of runs. */
  private static String steady(String text) {
    return text.replaceAll("(?m) +\\d+\\.\\d( seconds\\.)?$", " SECONDS")
        .replaceAll("\\.[a-z0-9]{8,}\\.rejects", ".KEY.rejects");
  }

  /** Copies the pages of a checkout to a folder, each with the output that its commands give. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path root = Path.of(arguments[0]);
    for (ManualPage page : ManualPage.allIn(root)) {
      String text = page.text();
      StringBuilder result = new StringBuilder();
      int copied = 0;
      for (MatchResult example : EXAMPLE.matcher(text).results().toList()) {
        if (copied == 0) {
          startAfresh(root, page.path().endsWith(TUTORIAL));
        }
        result.append(text, copied, example.start(2));
        for (String command : example.group(1).replace("\\\n", "").lines().toList()) {
          result.append(run(command));
        }
        copied = example.end(2);
      }
      Files.writeString(
          Path.of(arguments[1]).resolve(page.path().getFileName()),
          result + text.substring(copied),
          UTF_8);
    }
    System.exit(0);
  }

  /** The tutorial works in a copy of its folder, and the other pages at the top of a checkout. */
  private static void startAfresh(Path root, boolean tutorial) throws IOException {
    File here = Path.of("").toAbsolutePath().toFile();
    FileUtils.cleanDirectory(here);
    if (tutorial) {
      FileUtils.copyDirectory(root.resolve("examples/tutorial").toFile(), here);
    } else {
      FileUtils.copyDirectory(
          root.resolve("examples").toFile(),
          new File(here, "examples"),
          file -> !file.getName().equals("target"));
    }
  }

  /** What a terminal shows, without the spaces at the ends of lines. */
  private static String run(String command) throws IOException, InterruptedException {
    if (!command.matches("(\\./)?zferry .*")) {
      return shell(command);
    }
    String[] words = shell("printf '%s\\n' " + command).lines().skip(1).toArray(String[]::new);
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    int status = Zferry.run(screen, new PrintWriter(screen, true, UTF_8), words);
    String shown = screen.toString(UTF_8);
    assertThat(status != 0).as("%s\n%s", command, shown).isEqualTo(shown.contains("zferry: "));
    return shown.replaceAll("(?m) +$", "");
  }

  private static String shell(String command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder("sh", "-c", command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s\n%s", command, output).isZero();
    return output.replace("\r\n", "\n");
  }
}
