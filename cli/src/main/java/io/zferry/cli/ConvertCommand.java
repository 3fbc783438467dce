package io.zferry.cli;

import io.zferry.format.FileFormat;
import io.zferry.pipelines.ingest.FolderDestination;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Convert datasets to ORC, Parquet, JSONL or CSV files.")
final class ConvertCommand extends IngestCommand {
  @Option(
      names = "--output",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the data files.")
  String output;

  @Option(names = "--format", paramLabel = "orc|parquet|jsonl|csv", description = "Default: orc.")
  FileFormat format = FileFormat.ORC;

  @Option(names = "--replace", description = "Replace the data files of an earlier run.")
  boolean replace;

  ConvertCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  String prepare() {
    return output;
  }

  @Override
  FolderDestination destination() {
    return new FolderDestination(output, format, replace);
  }
}
