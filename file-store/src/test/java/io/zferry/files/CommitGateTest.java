package io.zferry.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A signal is sent to a process of its own, before or after its commit. */
class CommitGateTest {
  @TempDir Path folder;

  /** Waits for the signal, and then for a line, so that the signal arrives at the chosen moment. */
  public static void main(String[] arguments) {
    CommitGate.runAndExit(
        () -> {
          try (ScratchFolder scratch = ScratchFolder.beside(arguments[0] + "/out")) {
            Files.writeString(Path.of(scratch.path(), "rows"), "rows");
            if (Boolean.parseBoolean(arguments[1])) {
              CommitGate.pass();
            }
            System.out.println("ready");
            return System.in.read() < 0 ? 0 : 2;
          } catch (IOException failed) {
            return 1;
          }
        });
  }

  @ParameterizedTest
  @CsvSource({"false, 143", "true, 0"})
  void aSignalStopsACommandOnlyBeforeItsCommit(boolean commits, int status) throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                CommitGateTest.class.getName(),
                folder.toString(),
                String.valueOf(commits))
            .start();
    assertThat(process.inputReader().readLine()).isEqualTo("ready");

    process.toHandle().destroy();
    if (commits) {
      assertThat(process.waitFor(300, TimeUnit.MILLISECONDS)).isFalse();
      process.getOutputStream().close();
    }

    assertThat(process.waitFor()).isEqualTo(status);
    assertThat(folder).isEmptyDirectory();
  }
}
