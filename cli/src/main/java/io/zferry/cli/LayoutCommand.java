package io.zferry.cli;

import static java.util.Objects.requireNonNull;

import io.zferry.cli.preview.LayoutPrinter;
import io.zferry.generator.GeneratedCopybook;
import io.zferry.options.ReadOptions;
import io.zferry.read.InputFiles;
import io.zferry.read.ReadPlan;
import io.zferry.rows.RowSet;
import io.zferry.warehouse.Warehouse;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    description = "Print a copybook's fields, offsets and column types, or write one for a table.")
final class LayoutCommand implements ReadingFlags.Taker {
  private final Terminal terminal;

  @Spec CommandSpec command;

  @Parameters(paramLabel = "COPYBOOK", arity = "0..1", description = "The record layout.")
  @Nullable String copybook;

  @Option(
      names = "--from-table",
      paramLabel = "TABLE|SQL",
      description = "Generate a copybook for a table or a query, instead of reading one.")
  @Nullable String fromTable;

  @Option(names = "--format", paramLabel = "table|json|bigquery", description = "Default: table.")
  LayoutPrinter.Format format = LayoutPrinter.Format.TABLE;

  @Mixin WarehouseFlags warehouse;
  @Mixin CloudFlags cloud;

  LayoutCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() throws IOException {
    if ((copybook == null) == (fromTable == null)) {
      throw new ParameterException(
          command.commandLine(), "Specify either a COPYBOOK or --from-table.");
    }
    cloud.reach(ReadingFlags.paths(command, copybook));
    ReadOptions options = ReadingFlags.of(command);
    Writer out = terminal.text();
    if (copybook != null) {
      LayoutPrinter.print(
          ReadPlan.unkeyed(InputFiles.copybook(copybook, options), options), format, out);
    } else {
      out.write(fitted(requireNonNull(fromTable), options));
    }
    out.flush();
  }

  private String fitted(String source, ReadOptions options) throws IOException {
    boolean isQuery = source.matches("(?is)\\s*(\\(|--|/\\*|(SELECT|WITH|FROM|VALUES)\\s).*");
    Warehouse from = warehouse.open(cloud).allowingRestricted(true);
    try (RowSet rows = isQuery ? from.readQuery(source) : from.readTable(source)) {
      String name = isQuery ? "query" : source.substring(source.lastIndexOf('.') + 1);
      return GeneratedCopybook.of(name, rows.pieces(), options.encoding());
    }
  }
}
