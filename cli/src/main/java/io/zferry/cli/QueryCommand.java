package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.cli.merge.WholeFile;
import io.zferry.error.ZferryException;
import io.zferry.files.PartialFile;
import io.zferry.run.table.QueryResults;
import io.zferry.warehouse.CsvTable;
import io.zferry.warehouse.DelimitedWriter;
import io.zferry.warehouse.QueryPrinter;
import io.zferry.warehouse.Selection;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run SQL in the warehouse.")
final class QueryCommand implements Subcommand {
  /** CSV is for spreadsheets, and guards formulas. DELIMITED is for programs, and is exact. */
  enum Format {
    TABLE,
    CSV,
    DELIMITED,
    JSONL
  }

  private final Terminal terminal;

  @Parameters(
      paramLabel = "SQL",
      description = "The statement, in quotes. Put -- before one that starts with a comment.")
  String sql;

  @Option(
      names = "--format",
      paramLabel = "table|csv|delimited|jsonl",
      description =
          "Default: table. The csv format escapes text such as =1+1 for spreadsheets; delimited changes nothing.")
  Format format = Format.TABLE;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "A local or gs:// file. It is created only if the whole result is written.")
  @Nullable String output;

  @Option(names = "--replace", description = "Overwrite the output if it exists.")
  boolean replace;

  @Mixin DelimitedFlags delimited;
  @Mixin CsvFlags csv;
  @Mixin WarehouseFlags warehouse;
  @Mixin CloudFlags cloud;

  QueryCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() throws IOException {
    cloud.reach(
        Stream.concat(Stream.ofNullable(output), csv.tables().stream().map(CsvTable::path)));
    csv.checkHeaders(sql, terminal.err()::println);
    if (output != null) {
      PartialFile.requireNotInput(
          output,
          Stream.concat(warehouse.files(), csv.tables().stream().map(CsvTable::path)).toList());
      WholeFile.write(output, replace, this::print);
    } else {
      OutputStream out = new BufferedOutputStream(terminal.out());
      print(out);
      out.flush();
    }
  }

  private void print(OutputStream out) throws IOException {
    if (format == Format.CSV || format == Format.DELIMITED) {
      query(new DelimitedWriter(delimited.style(format == Format.CSV), out));
      return;
    }
    if (delimited.areGiven()) {
      throw ZferryException.setup(
          "--delimiter, --encoding, --line-end and --no-header need --format delimited or csv.");
    }
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    QueryPrinter printer =
        new QueryPrinter(
            format == Format.TABLE ? QueryPrinter.Format.TABLE : QueryPrinter.Format.JSONL, text);
    query(printer);
    printer.finish();
    text.flush();
  }

  private void query(QueryResults out) {
    if (csv.files.isEmpty()) {
      warehouse.open(cloud).query(sql, out);
    } else {
      warehouse.open(cloud).select(new Selection(sql, csv.tables(), Map.of()), out);
    }
  }
}
