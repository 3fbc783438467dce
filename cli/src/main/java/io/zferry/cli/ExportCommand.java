package io.zferry.cli;

import io.zferry.encode.WritePlan;
import io.zferry.files.FileEntry;
import io.zferry.input.CsvForm;
import io.zferry.layout.CodePage;
import io.zferry.options.Assignment;
import io.zferry.options.DecimalMark;
import io.zferry.options.ReadOptions;
import io.zferry.options.WriteOptions;
import io.zferry.pipelines.export.ExportTarget;
import io.zferry.pipelines.export.RowFiles;
import io.zferry.print.Wording;
import io.zferry.read.InputFiles;
import io.zferry.rows.RowSet;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import io.zferry.run.stats.ExportStats;
import io.zferry.run.stats.FailedRun;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(description = "Write a query, a table or files of rows as a mainframe dataset.")
final class ExportCommand implements ReadingFlags.Taker {
  private final Terminal terminal;

  @Spec CommandSpec command;

  @Option(
      names = "--query",
      paramLabel = "SQL",
      description = "One SELECT statement. The records follow its ORDER BY.")
  @Nullable String query;

  @Option(names = "--table", paramLabel = "NAME", description = "A table of the warehouse.")
  @Nullable String table;

  @Option(
      names = "--input",
      arity = "1..*",
      paramLabel = "FILES",
      description = "ORC, Parquet, CSV or JSONL files, globs or folders.")
  List<String> input = new ArrayList<>();

  @Option(
      names = "--copybook",
      required = true,
      paramLabel = "FILE",
      description = "The record layout. Repeatable.")
  List<String> copybooks = new ArrayList<>();

  @Option(
      names = "--output",
      required = true,
      paramLabel = "DATASET",
      description = "The file to write.")
  String output;

  @Option(names = "--replace", description = "Overwrite the output if it exists.")
  boolean replace;

  @Option(
      names = "--allow-gaps",
      description = "Accept input shards of which one is missing or shorter than it was written.")
  boolean allowGaps;

  @Option(
      names = "--by-position",
      description = "Match columns with fields in order, and not by name.")
  boolean byPosition;

  @Option(names = "--truncate", description = "Shorten text that is too long for its field.")
  boolean truncate;

  @Option(
      names = "--round",
      paramLabel = "half_up|half_even|down",
      description = "Round decimals that a field has no room for. Default: reject the row.")
  RoundingMode rounding = RoundingMode.UNNECESSARY;

  @Option(
      names = "--blank-nulls",
      description = "Write NULL text as spaces, and not as LOW-VALUES.")
  boolean blankNulls;

  @Option(
      names = "--decimal-mark",
      paramLabel = "point|comma",
      description =
          "The decimal mark of numbers in text. Needed only when a number such as 1,234 is ambiguous.")
  DecimalMark decimalMark = DecimalMark.USUALLY_POINT;

  @Option(
      names = "--input-encoding",
      paramLabel = "PAGE",
      description = "The code page of CSV and JSONL files. Default: UTF-8.")
  String inputEncoding = "UTF-8";

  @Option(
      names = "--csv-header",
      paramLabel = "find|first|none",
      description = "Where a CSV file's header is. Default: found by the copybook's names.")
  CsvForm.Header header = CsvForm.Header.FIND;

  @Option(
      names = "--control-value",
      paramLabel = "FIELD=VALUE",
      description = "A value for a field of the header or trailer. Repeatable.")
  List<String> controlValues = new ArrayList<>();

  @Mixin WarehouseFlags warehouse;
  @Mixin RestrictionFlags restrictions;
  @Mixin CloudFlags cloud;

  ExportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() throws IOException {
    if ((query == null ? 0 : 1) + (table == null ? 0 : 1) + (input.isEmpty() ? 0 : 1) != 1) {
      throw new ParameterException(
          command.commandLine(), "Give one of --query, --table and --input.");
    }
    cloud.reach(
        Stream.of(input.stream(), Stream.of(copybooks.get(0), output), ReadingFlags.paths(command))
            .flatMap(paths -> paths));
    RunFinisher.Preparation<ReadOptions> options = ReadingFlags.reader(command);
    Run run = ExportTarget.newRun(output, List.of());
    RunFinisher<ExportStats> finisher = new RunFinisher<>(run, ExportStats.class);
    Supplier<FailedRun.Details> details = () -> FailedRun.Details.of(input);
    ExportTarget target = finisher.prepare(details, () -> target(options.run()));
    Run reading = finisher.prepare(details, () -> run.reading(inputFiles()));
    try (RowSet rows =
        finisher.prepare(
            details,
            () -> {
              target.check(reading);
              return rows(target.plan());
            })) {
      print(target.export(reading, rows).orThrow(), target.plan());
    }
  }

  private ExportTarget target(ReadOptions reading) throws IOException {
    WriteOptions writing =
        new WriteOptions(byPosition, truncate, rounding, blankNulls, decimalMark);
    return ExportTarget.of(
        output,
        replace,
        InputFiles.copybook(copybooks.get(0), reading),
        reading,
        writing,
        controlValues.stream().map(Assignment::of).toList());
  }

  private List<String> inputFiles() throws IOException {
    return Stream.of(
            ReadingFlags.paths(command, copybooks.get(0)),
            input.isEmpty()
                ? warehouse.files()
                : RowFiles.named(input).stream().map(FileEntry::path))
        .flatMap(paths -> paths)
        .toList();
  }

  private RowSet rows(WritePlan plan) throws IOException {
    if (query != null) {
      return warehouse.open(cloud).allowingRestricted(restrictions.allowed).readQuery(query);
    } else if (table != null) {
      return warehouse.open(cloud).allowingRestricted(restrictions.allowed).readTable(table);
    }
    return RowFiles.of(
        input,
        new CsvForm(CodePage.of(inputEncoding), header, plan.columnNames()),
        plan.batchRows(),
        allowGaps);
  }

  private void print(RunResult.Done<ExportStats> done, WritePlan plan) {
    ExportStats stats = done.stats();
    String form = plan.framing().spelling() + (plan.fixed() ? ", LRECL " + plan.lrecl() : "");
    terminal.summarize(
        String.format(
            Locale.ROOT,
            "Wrote %s to %s (%s, %s).%n",
            Wording.count(stats.records(), "record"),
            output,
            form,
            stats.encoding()),
        done.warning());
    if (stats.emptyRows() > 0) {
      terminal.err().printf(Locale.ROOT, "Empty rows that were skipped: %,d.%n", stats.emptyRows());
    }
    if (stats.rejected() > 0) {
      terminal
          .err()
          .printf(
              Locale.ROOT,
              "%,d of %,d rows were rejected. They are in %s%n",
              stats.rejected(),
              stats.rows(),
              stats.rejectsFile());
    }
  }
}
