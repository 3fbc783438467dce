package io.zferry.cli;

import io.zferry.cli.merge.ShardMerger;
import io.zferry.layout.CodePage;
import io.zferry.print.Wording;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Join shards of text, gzipped or not, into one file with one header.")
final class MergeCommand implements Subcommand {
  private final Terminal terminal;

  @Parameters(
      paramLabel = "SHARDS",
      arity = "1..*",
      description = "Files or globs, local or gs://.")
  List<String> shards;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "FILE",
      description = "Gzipped if it ends in .gz.")
  String output;

  @Option(names = "--replace", description = "Overwrite the output if it exists.")
  boolean replace;

  @Option(
      names = "--encoding",
      paramLabel = "PAGE",
      description = "The output's code page. Default: UTF-8.")
  String encoding = CodePage.UTF8.name();

  @Option(names = "--no-header", description = "The shards have no header row.")
  boolean noHeader;

  @Option(
      names = "--allow-gaps",
      description = "Accept a series of shards in which a number is missing.")
  boolean allowGaps;

  @Mixin CloudFlags cloud;

  MergeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() throws IOException {
    cloud.reach(Stream.concat(shards.stream(), Stream.of(output)));
    ShardMerger.Result result =
        ShardMerger.run(
            new ShardMerger.Job(
                shards, output, replace, !noHeader, allowGaps, CodePage.of(encoding)));
    terminal
        .err()
        .printf(
            Locale.ROOT,
            "Merged %s into %s: %,d bytes of text.%n",
            Wording.count(result.shards(), "shard"),
            output,
            result.bytes());
  }
}
