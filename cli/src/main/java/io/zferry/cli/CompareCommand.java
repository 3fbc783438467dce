package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.zferry.cli.CompareSides.Side;
import io.zferry.cli.report.ComparisonText;
import io.zferry.files.ScratchFolder;
import io.zferry.input.CsvForm;
import io.zferry.layout.CodePage;
import io.zferry.options.DecimalMark;
import io.zferry.options.ReadOptions;
import io.zferry.pipelines.ingest.DefaultTable;
import io.zferry.pipelines.ingest.Input;
import io.zferry.print.Wording;
import io.zferry.read.InputFiles;
import io.zferry.rows.RowSet;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.json.StoredJson;
import io.zferry.run.manifest.Staging;
import io.zferry.run.stats.Comparison;
import io.zferry.run.stats.RunStats;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.TableSchema;
import io.zferry.warehouse.BigQueryWarehouse;
import io.zferry.warehouse.BigQueryWorkspace;
import io.zferry.warehouse.DuckDbWarehouse;
import io.zferry.warehouse.DuckDbWorkspace;
import io.zferry.warehouse.Warehouse;
import io.zferry.warehouse.compare.Comparer;
import io.zferry.warehouse.compare.Engine;
import io.zferry.warehouse.compare.Relation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

@Command(
    description =
        "Compare two datasets, tables or files of rows. The exit status is 1 if they differ.")
final class CompareCommand implements ReadingFlags.Taker {
  private static final int MOST_EXAMPLES = 10_000;

  private final Terminal terminal;
  private boolean equal;

  @Spec CommandSpec command;

  @Parameters(
      index = "0",
      paramLabel = "LEFT",
      description = "A dataset, a folder or file of rows, or table:NAME.")
  String leftName;

  @Parameters(index = "1", paramLabel = "RIGHT", description = "The same, for the other side.")
  String rightName;

  @Option(
      names = "--key",
      paramLabel = "COLUMN",
      split = ",",
      description = "The columns that pair the rows. Default: compare whole rows, as multisets.")
  List<String> key = new ArrayList<>();

  @Option(
      names = "--copybook",
      paramLabel = "FILE",
      description = "The record layout of each side that is a dataset. Repeatable.")
  List<String> copybooks = new ArrayList<>();

  @Option(
      names = "--ignore",
      paramLabel = "COLUMN",
      split = ",",
      description = "Leave a column out. Repeatable.")
  List<String> ignored = new ArrayList<>();

  @Option(
      names = "--examples",
      paramLabel = "N",
      description = "The most rows to show of each kind of difference. Default: ${DEFAULT-VALUE}.")
  int examples = 10;

  @Option(names = "--json", description = "Print the result as one JSON object.")
  boolean json;

  @Option(
      names = "--output",
      paramLabel = "NAME",
      description =
          "Keep the result as NAME.compare.json, for zferry report. Default: the left side's name.")
  @Nullable String output;

  @Option(
      names = "--staging",
      paramLabel = "gs://FOLDER",
      description = "For BigQuery: where the other side's rows wait to be loaded.")
  @Nullable String staging;

  @Option(
      names = "--input-encoding",
      paramLabel = "PAGE",
      description = "The code page of CSV and JSONL files. Default: UTF-8.")
  String inputEncoding = CodePage.UTF8.name();

  @Option(
      names = "--decimal-mark",
      paramLabel = "point|comma",
      description = "Needed only when a number in a CSV file, such as 1.234, is ambiguous.")
  @Nullable DecimalMark mark;

  @Mixin WarehouseFlags warehouse;
  @Mixin RestrictionFlags restrictions;
  @Mixin CloudFlags cloud;
  @Unmatched List<String> beamArguments = new ArrayList<>();

  CompareCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    ReadingFlags.Taker.super.call();
    return equal ? 0 : 1;
  }

  @Override
  public void run() throws IOException {
    BeamStart beam =
        new BeamStart(
            cloud,
            beamArguments,
            wrong -> Failures.refusedByBeam(command.commandLine(), beamArguments, wrong));
    beam.reach(
        ReadingFlags.paths(
            command, leftName, rightName, ReadingFlags.first(copybooks), staging, output));
    if (examples < 0 || examples > MOST_EXAMPLES) {
      throw new ParameterException(
          command.commandLine(), "--examples takes 0 to " + MOST_EXAMPLES + ".");
    }
    DuckDbWarehouse.warmUp();
    ReadOptions options = ReadingFlags.of(command);
    List<Side> sides = List.of(side(leftName, options), side(rightName, options));
    Map<Side, Input> datasets = new LinkedHashMap<>();
    for (Side side : sides) {
      if (side.kind() == CompareSides.Kind.DATASET) {
        datasets.put(side, Input.of(side.files(), ReadingFlags.first(copybooks), options));
      }
    }
    Optional<String> table =
        sides.stream()
            .filter(side -> side.kind() == CompareSides.Kind.TABLE)
            .map(Side::table)
            .findFirst();
    Warehouse tables = warehouse.open(cloud).allowingRestricted(restrictions.allowed);
    Comparison result;
    try (ScratchFolder scratch = ScratchFolder.temporary();
        DuckDbWorkspace duckDb =
            new DuckDbWorkspace(
                table.isEmpty() || warehouse.isBigQuery() ? null : warehouse.name, scratch.path());
        BigQueryWorkspace bigQuery =
            table.isPresent() && tables instanceof BigQueryWarehouse remote
                ? new BigQueryWorkspace(remote, table.get())
                : null) {
      if (bigQuery != null
          && staging == null
          && sides.stream().anyMatch(side -> side.kind() != CompareSides.Kind.TABLE)) {
        throw new ParameterException(
            command.commandLine(),
            "To compare files with a BigQuery table, give --staging gs://BUCKET/FOLDER.");
      }
      CompareSides reader = new CompareSides(duckDb);
      for (RunStats stats : reader.decode(datasets, scratch.path(), beam)) {
        if (stats.recordsRejected() > 0) {
          terminal
              .err()
              .println(
                  "zferry: "
                      + stats.inputs().get(0).name()
                      + " has "
                      + Wording.count(stats.recordsRejected(), "reject")
                      + ", which the comparison leaves out.");
        }
      }
      Map<Side, Relation> relations = open(sides, reader, duckDb, bigQuery);
      Engine engine = bigQuery != null ? bigQuery : duckDb;
      result =
          Comparer.compare(
              engine,
              requireNonNull(relations.get(sides.get(0))),
              requireNonNull(relations.get(sides.get(1))),
              new Comparer.Request(key, ignored, reader.hidden(relations, options), examples));
    }
    equal = result.isEqual();
    String file = resultFile(sides.get(0));
    String warning =
        StoredFiles.keep(Comparison.class, file, earlier -> List.of(result, new Verdict(equal)));
    String text = ComparisonText.of(result) + (warning.isEmpty() ? "Result: " + file + "\n" : "");
    terminal.summarize(
        json ? new String(StoredJson.write(result, new Verdict(equal)), UTF_8) : text, warning);
  }

  private record Verdict(boolean equal) {}

  private Map<Side, Relation> open(
      List<Side> sides,
      CompareSides reader,
      DuckDbWorkspace duckDb,
      @Nullable BigQueryWorkspace bigQuery)
      throws IOException {
    Map<Side, Relation> relations = new HashMap<>();
    TableSchema other = new TableSchema(List.of());
    for (Side side : sides.stream().distinct().sorted(Comparator.comparing(Side::kind)).toList()) {
      CsvForm form =
          new CsvForm(
              CodePage.of(inputEncoding),
              CsvForm.Header.FIND,
              other.columns().stream().map(ColumnSpec::name).toList());
      Relation relation =
          bigQuery != null && side.kind() == CompareSides.Kind.TABLE
              ? bigQuery.table(side.name(), side.table())
              : reader.open(side, other, form, mark);
      if (bigQuery != null && side.kind() != CompareSides.Kind.TABLE) {
        String folder = ScratchFolder.newPath(Staging.folder(requireNonNull(staging)) + "/");
        try (RowSet rows = duckDb.read(relation)) {
          relation = bigQuery.load(side.name(), rows, folder);
        } finally {
          ScratchFolder.discard(folder);
        }
      }
      relations.put(side, relation);
      other = relation.schema();
    }
    return relations;
  }

  private String resultFile(Side left) {
    String name =
        left.kind() == CompareSides.Kind.TABLE ? left.table() : left.name().replaceFirst("/+$", "");
    String stem = output != null ? output : DefaultTable.of(name).orElse("zferry");
    return stem.endsWith(Comparison.SUFFIX) ? stem : stem + Comparison.SUFFIX;
  }

  /** A CSV file is a dataset if the copybook is that of a delimited one. */
  private Side side(String name, ReadOptions options) throws IOException {
    Side side = Side.of(name, !copybooks.isEmpty());
    boolean isDelimited =
        side.kind() == CompareSides.Kind.CSV
            && !copybooks.isEmpty()
            && InputFiles.copybook(copybooks.get(0), options).layout(options).delimited() != null;
    return isDelimited ? new Side(name, CompareSides.Kind.DATASET, side.files()) : side;
  }
}
