package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.error.ZferryException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class FailuresTest {
  private static String report(Exception thrown) {
    StringWriter err = new StringWriter();
    CommandLine command = new CommandLine(CommandSpec.create()).setErr(new PrintWriter(err, true));
    assertThat(Failures.failed(thrown, command, command.parseArgs())).isEqualTo(1);
    return err.toString();
  }

  @Test
  void aBugIsReportedWithItsStackTraceEvenInsideAnIoError() {
    assertThat(report(new IOException(new NullPointerException("lost"))))
        .contains("because of a bug", "NullPointerException: lost", "\tat ");
  }

  @Test
  void anExpectedFailureHasNoStackTrace() {
    assertThat(report(new IllegalStateException(ZferryException.setup("No such table."))).strip())
        .isEqualTo("zferry: No such table.");
  }

  @Test
  void theVersionComesFromTheBuild() throws IOException {
    assertThat(new BuildVersion().getVersion()[0]).matches("zferry \\d+\\.\\d+\\.\\d+.*");
  }
}
