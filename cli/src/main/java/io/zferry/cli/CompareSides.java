package io.zferry.cli;

import static io.zferry.error.OptionRef.option;
import static java.util.Objects.requireNonNull;

import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.IncompleteMarker;
import io.zferry.format.FileFormat;
import io.zferry.input.CsvForm;
import io.zferry.input.RowFile;
import io.zferry.layout.Mask;
import io.zferry.masking.ColumnMasks;
import io.zferry.masking.Masking;
import io.zferry.options.DecimalMark;
import io.zferry.options.ReadOptions;
import io.zferry.pipelines.export.RowFiles;
import io.zferry.pipelines.ingest.Destination;
import io.zferry.pipelines.ingest.FolderDestination;
import io.zferry.pipelines.ingest.IngestJob;
import io.zferry.pipelines.ingest.Input;
import io.zferry.pipelines.runner.Launcher;
import io.zferry.read.Opener;
import io.zferry.read.ReadPlan;
import io.zferry.rows.RowSet;
import io.zferry.run.stats.RunStats;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import io.zferry.warehouse.CsvTable;
import io.zferry.warehouse.DuckDbWorkspace;
import io.zferry.warehouse.compare.Relation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes each side of a comparison a relation in DuckDB. */
final class CompareSides {
  static final String TABLE = "table:";

  /** What a side's name stands for. Those that have types of their own come first. */
  enum Kind {
    TABLE,
    DATASET,
    COLUMNAR,
    CSV,
    JSONL
  }

  /** One side, before it is read. */
  record Side(String name, Kind kind, List<String> files) {
    static Side of(String name, boolean hasCopybook) throws IOException {
      if (name.startsWith(TABLE)) {
        return new Side(name, Kind.TABLE, List.of());
      } else if (Input.isManifest(name)) {
        return new Side(name, Kind.DATASET, List.of(name));
      }
      List<FileEntry> found = RowFiles.named(List.of(name));
      List<String> files = found.stream().map(FileEntry::path).toList();
      files.forEach(IncompleteMarker::requireAbsent);
      RowFile first = new RowFile(files.get(0), found.get(0), Opener.FILES);
      if (!first.isRecognized()) {
        if (!hasCopybook) {
          throw ZferryException.setup(
              "%s is not ORC, Parquet, CSV or JSONL. For a dataset give %s, and for a table write table:NAME.",
              name, option("copybook"));
        }
        return new Side(name, Kind.DATASET, files);
      }
      return new Side(
          name,
          switch (first.format()) {
            case ORC, PARQUET -> Kind.COLUMNAR;
            case CSV -> Kind.CSV;
            case JSONL -> Kind.JSONL;
          },
          files);
    }

    String table() {
      return name.substring(TABLE.length());
    }
  }

  private final DuckDbWorkspace duckDb;
  private final Map<Side, Relation> decoded = new HashMap<>();
  private final Map<Side, ReadPlan> plans = new HashMap<>();

  CompareSides(DuckDbWorkspace duckDb) {
    this.duckDb = duckDb;
  }

  /** Decodes the datasets into scratch files, in one pipeline. Returns their stats. */
  List<RunStats> decode(Map<Side, Input> datasets, String scratch, BeamStart beam) {
    List<IngestJob> jobs = new ArrayList<>();
    for (Input input : datasets.values()) {
      Destination folder =
          new FolderDestination(scratch + "/side" + jobs.size(), FileFormat.PARQUET, false);
      IngestJob job = IngestJob.of(folder.newRun(), () -> input, folder, null);
      if (job.conversion().plan().schemas().size() > 1) {
        throw ZferryException.setup(
            "A comparison takes one table on each side. Compare the tables that load makes, one pair at a time.");
      }
      jobs.add(job);
    }
    List<RunStats> stats =
        jobs.isEmpty()
            ? List.of()
            : Launcher.runAll(IngestJob.VERB, jobs, beam.get()).stream()
                .map(result -> result.orThrow().stats())
                .toList();
    int i = 0;
    for (Side side : datasets.keySet()) {
      plans.put(side, jobs.get(i).conversion().plan());
      TableSchema schema = jobs.get(i).conversion().plan().schemas().get(0);
      decoded.put(side, duckDb.parquet(side.name, stats.get(i++).tables().get(0).files(), schema));
    }
    return stats;
  }

  /**
   * {@code other} is the other side's schema, from which text files take what they do not state.
   */
  Relation open(Side side, TableSchema other, CsvForm form, @Nullable DecimalMark mark)
      throws IOException {
    Set<String> text =
        other.columns().stream()
            .filter(column -> column.type().kind() == ColumnType.Kind.TEXT)
            .flatMap(column -> Stream.of(column.name(), column.name().replace('_', '-')))
            .map(name -> name.toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    return switch (side.kind) {
      case TABLE -> duckDb.table(side.name, side.table());
      case DATASET -> requireNonNull(decoded.get(side));
      case CSV ->
          duckDb.csv(
              side.name,
              side.files.stream().map(file -> new CsvTable("", file, form, mark, text)).toList());
      case COLUMNAR, JSONL -> {
        try (RowSet rows = RowFiles.of(List.of(side.name), form, 1024)) {
          yield duckDb.rows(side.name, rows, other);
        }
      }
    };
  }

  /**
   * The columns whose values must not be shown. Only a dataset is masked as it is read, so any
   * other side may hold the real values.
   */
  List<String> hidden(Map<Side, Relation> sides, ReadOptions options) {
    if (plans.isEmpty()) {
      ColumnMasks masks = new ColumnMasks(options);
      List<String> columns =
          sides.values().stream().flatMap(side -> names(side.schema().columns())).toList();
      masks.requireEachNamesAny(Map.of("", columns));
      return columns.stream().filter(column -> masks.of("", column) != Mask.NONE).toList();
    }
    List<List<String>> masked =
        sides.keySet().stream()
            .map(
                side ->
                    Stream.ofNullable(plans.get(side))
                        .flatMap(plan -> Masking.privateFields(plan.layout()))
                        .flatMap(field -> Stream.ofNullable(field.name().column()))
                        .toList())
            .toList();
    return masked.stream()
        .flatMap(List::stream)
        .filter(column -> !masked.stream().allMatch(side -> side.contains(column)))
        .toList();
  }

  private static Stream<String> names(List<ColumnSpec> columns) {
    return columns.stream()
        .flatMap(column -> Stream.concat(Stream.of(column.name()), names(column.type().fields())));
  }
}
