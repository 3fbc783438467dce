package io.zferry.cli;

import io.zferry.cli.report.RunReport;
import java.io.IOException;
import java.io.Writer;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    description = "Write one HTML page on a run: its reconciliation, rejects, layout and columns.")
final class ReportCommand implements Subcommand {
  private static final int MOST_EXAMPLES = 10_000;

  private final Terminal terminal;
  @Spec CommandSpec command;

  @Parameters(
      paramLabel = "RUN",
      arity = "0..1",
      description =
          "A run's .stats.json, or its table, output folder or dataset; local or gs://. Default: the only run in this folder.")
  @Nullable String run;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "The page, its folder, or - for standard output. Default: RUN.report.html.")
  @Nullable String output;

  @Option(
      names = "--show-rejects",
      paramLabel = "N",
      description =
          "The most rejected records to show; 0 keeps their data off the page. Default: ${DEFAULT-VALUE}.")
  int examples = RunReport.USUAL_EXAMPLES;

  @Mixin CloudFlags cloud;

  ReportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() throws IOException {
    if (examples < 0 || examples > MOST_EXAMPLES) {
      throw new ParameterException(
          command.commandLine(), "--show-rejects takes 0 to " + MOST_EXAMPLES + ".");
    }
    cloud.reach(Stream.of(run, output).filter(Objects::nonNull));
    RunReport report = new RunReport(run, examples);
    Writer out = terminal.text();
    if ("-".equals(output)) {
      out.write(report.html());
    } else {
      String path = report.write(output);
      out.write(String.join("\n", report.verdict()) + "\nReport: " + path + "\n");
    }
    out.flush();
  }
}
