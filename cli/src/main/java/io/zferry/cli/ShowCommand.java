package io.zferry.cli;

import io.zferry.cli.preview.Preview;
import io.zferry.options.ReadOption;
import io.zferry.pipelines.ingest.Input;
import io.zferry.read.ReadPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Print the first records of a dataset.")
final class ShowCommand implements ReadingFlags.Taker {
  private final Terminal terminal;

  @Spec CommandSpec command;

  @Parameters(paramLabel = "DATA", description = "A data file or a manifest, local or gs://.")
  String data;

  @Option(
      names = "--copybook",
      paramLabel = "FILE",
      description = "The record layout. Repeatable. Only a manifest needs none.")
  List<String> copybooks = new ArrayList<>();

  @Option(names = "--format", paramLabel = "table|jsonl|hex", description = "Default: table.")
  Preview.Format format = Preview.Format.TABLE;

  @Option(names = "--limit", paramLabel = "N", description = "How many records. Default: 10.")
  long limit = 10;

  @Option(names = "--all", description = "Every record.")
  boolean all;

  @Mixin CloudFlags cloud;

  ShowCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() throws IOException {
    if (limit < 1 || all && command.commandLine().getParseResult().hasMatchedOption("--limit")) {
      throw new ParameterException(
          command.commandLine(), "Give either --all, or a --limit of 1 or more.");
    }
    ReadingFlags.requireCopybook(command, List.of(data), ReadingFlags.first(copybooks));
    cloud.reach(ReadingFlags.paths(command, data, ReadingFlags.first(copybooks)));
    Input input = Input.of(List.of(data), ReadingFlags.first(copybooks), ReadingFlags.of(command));
    ReadPlan plan =
        ReadPlan.of(input.copybook(), input.options()).with(ReadOption.ALL_OVERLAYS, "true");
    Preview preview =
        new Preview(
            plan, format, all ? Long.MAX_VALUE : limit, terminal.out(), terminal.err()::println);
    preview.show(
        input.datasets(), source -> Summary.framing(plan, List.of(source), terminal.err()));
  }
}
