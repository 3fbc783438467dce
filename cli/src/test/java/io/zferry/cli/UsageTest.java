package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.output.BrokenOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The mistakes that people make on a command line, and the help that they get. */
class UsageTest {
  private static final String DATA = "../examples/orders.dat";
  private static final String COPYBOOK = "--copybook=../examples/orders.cpy";

  @TempDir Path folder;

  @Test
  void helpComesHoweverItIsAskedFor() {
    assertThat(Ran.of().ended(2)).contains("Commands:", "convert");
    assertThat(Ran.of("help").done()).contains("Commands:", "convert");
    assertThat(Ran.of("help", "load").done())
        .isEqualTo(Ran.of("load", "--help").done())
        .containsSubsequence("--mode", "Reading options:", "--recfm");
  }

  @Test
  void aMistypedOptionIsNamedBeforeTheOneThatItLeavesMissing() {
    assertThat(Ran.of("load", DATA, "--copybok", "orders.cpy").ended(2))
        .contains("Unknown option: '--copybok'", "--copybook")
        .doesNotContain("Beam");
  }

  @Test
  void rowsMeantForBigQueryNeverGoToALocalFile() {
    assertThat(Ran.of("load", DATA, COPYBOOK, "--warehouse=bigqeury").ended(1))
        .contains("give bigquery, or a file name");
    assertThat(Path.of("bigqeury")).doesNotExist();
    assertThat(Ran.of("load", DATA, COPYBOOK, "--project=bank", "--dataset=night").ended(1))
        .contains("need --warehouse bigquery");
  }

  @Test
  void anotherCloudsPathIsRefusedInWords() {
    assertThat(Ran.of("show", "s3://bucket/orders.dat", COPYBOOK).ended(1))
        .contains("local or gs://, and not s3://");
    assertThat(Ran.of("convert", DATA, COPYBOOK, "--output=s3://bucket/orders").ended(1))
        .contains("local or gs://, and not s3://");
  }

  @Test
  void onlyStandardOutputsBrokenPipeIsNoFailure() throws Exception {
    StringWriter err = new StringWriter();
    OutputStream head = new BrokenOutputStream(new IOException("Broken pipe"));
    assertThat(Zferry.run(head, new PrintWriter(err), "show", DATA, COPYBOOK)).isZero();

    CommandLine command = new CommandLine(CommandSpec.create()).setErr(new PrintWriter(err));
    Exception upload = new SocketException("Broken pipe");
    assertThat(Failures.failed(upload, command, command.parseArgs())).isOne();
    assertThat(err.toString()).containsOnlyOnce("Broken pipe");
  }

  @Test
  void tooLittleMemoryIsToldInWords() {
    Subcommand hungry =
        () -> {
          throw new OutOfMemoryError("Java heap space");
        };
    StringWriter err = new StringWriter();
    CommandLine command = new CommandLine(CommandSpec.wrapWithoutInspection(hungry));
    assertThat(
            command
                .setErr(new PrintWriter(err, true))
                .setExecutionExceptionHandler(Failures::failed)
                .execute())
        .isOne();
    assertThat(err.toString()).contains("ran out of memory", "ZFERRY_JAVA_OPTIONS=-Xmx");
  }

  @Test
  void bashCompletesCommandsOptionsAndValuesAndLeavesFilesToItself() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/bash")));
    Files.writeString(folder.resolve("zferry.bash"), Ran.of("completion").done(), UTF_8);
    String tabs =
        """
        . ./zferry.bash
        tab() {
          COMP_WORDS=(zferry "$@") COMP_CWORD=$# COMP_LINE="zferry $*" COMPREPLY=()
          _complete_zferry 2>/dev/null
          echo "${COMPREPLY[*]}"
        }
        tab conv; tab load --max-r; tab convert --format p; tab bqsh ch
        compopt() { echo "$*"; }
        tab load --copybook or
        """;
    Process bash =
        new ProcessBuilder("/usr/bin/bash", "-c", tabs).directory(folder.toFile()).start();
    assertThat(bash.inputReader(UTF_8).lines())
        .containsExactly("convert", "--max-rejects", "parquet", "check", "-o default", "");
  }
}
