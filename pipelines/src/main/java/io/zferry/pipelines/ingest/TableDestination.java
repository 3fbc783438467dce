package io.zferry.pipelines.ingest;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.format.FileFormat;
import io.zferry.read.ReadPlan;
import io.zferry.run.finish.Run;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.History;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.LoadedInput;
import io.zferry.run.table.Matching;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.ColumnPath;
import io.zferry.shape.OutputTable;
import io.zferry.warehouse.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table in a warehouse. Where the record types are split, each one's name goes after the table's.
 *
 * @param stem see {@link Run#stem}
 */
public record TableDestination(Warehouse warehouse, TableTarget table, String stem)
    implements Destination {
  @Override
  public Run newRun() {
    return Run.of(warehouse.identify(table.name()), stem).adding(table.mode().keepsRows());
  }

  @Override
  public boolean isUnchangedAfter(Run run, Failure failure) {
    return warehouse.isUnchangedAfter(failure);
  }

  @Override
  public FileFormat format() {
    return warehouse.format();
  }

  /** A child table is partitioned and clustered by those of its parent's columns that it has. */
  private TableTarget target(OutputTable output) {
    TableTarget own =
        output.suffix().isEmpty() ? table : table.named(table.name() + "_" + output.suffix());
    if (!output.isChild()) {
      return own;
    }
    Predicate<String> has =
        name -> ColumnPath.find(output.schema().columns(), name.split(":", 2)[0]).isPresent();
    return new TableTarget(
        own.name(),
        own.mode().matchesRows() ? TableTarget.Mode.OVERWRITE : own.mode(),
        own.addColumns(),
        Optional.ofNullable(own.partitionBy()).filter(has).orElse(null),
        own.clusterBy().stream().filter(has).toList(),
        own.checks());
  }

  @Override
  public void check(Run run, ReadPlan plan) {
    for (OutputTable output : plan.tables()) {
      Matching matching = matching(plan, output);
      warehouse.check(target(output), output.schema());
      if (matching != null && matching.history()) {
        warehouse.check(History.target(target(output)), History.schema(output.schema()));
      }
    }
  }

  private @Nullable Matching matching(ReadPlan plan, OutputTable output) {
    Matching.requireFitting(table.mode(), plan.options());
    if (!table.mode().matchesRows()) {
      return null;
    }
    Matching matching =
        Matching.of(table.mode(), plan.options(), plan.layout().tables().get(output.layout()));
    return output.isChild() ? matching.ofChild() : matching;
  }

  @Override
  public List<TableStats> publish(
      Run run, ReadPlan plan, List<TableStats> tables, LoadedInput input) {
    List<OutputTable> outputs = plan.tables();
    List<LoadRequest> deliveries =
        IntStream.range(0, tables.size())
            .mapToObj(
                i ->
                    new LoadRequest(
                        target(outputs.get(i)),
                        outputs.get(i).schema(),
                        tables.get(i).files(),
                        tables.get(i),
                        () -> sizes(tables.get(i).files()),
                        plan.options(),
                        matching(plan, outputs.get(i)),
                        input))
            .toList();
    if (table.mode().matchesRows()) {
      List<RowChanges> changes = warehouse.update(run.key(), deliveries);
      return IntStream.range(0, tables.size())
          .mapToObj(i -> published(deliveries.get(i)).withChanges(changes.get(i)))
          .toList();
    }
    List<Long> loaded = warehouse.load(run.key(), deliveries);
    List<TableStats> published = new ArrayList<>();
    for (int i = 0; i < tables.size(); i++) {
      TableStats written = tables.get(i);
      String name = deliveries.get(i).table().name();
      if (loaded.get(i) != written.rowsWritten()) {
        throw ZferryException.data(
            name
                + " does not reconcile: "
                + written.rowsWritten()
                + " rows were written, but "
                + loaded.get(i)
                + " were loaded.");
      }
      published.add(published(deliveries.get(i)));
    }
    return published;
  }

  private static TableStats published(LoadRequest load) {
    long rows = load.expected().rowsWritten();
    return new TableStats(load.table().name(), rows, rows, List.of(), load.expected().columns());
  }

  /** One listing finds them all, since they share the run's scratch folder. */
  private static Map<String, Long> sizes(List<String> files) {
    try {
      return FileStores.match(FileStores.folderOf(files.get(0)) + "*").stream()
          .collect(Collectors.toMap(FileEntry::path, FileEntry::size));
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  /** The warehouse knows, and makes the same checks as it loads. */
  @Override
  public boolean refusesRepeats() {
    return true;
  }
}
