package io.zferry.pipelines.ingest;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.format.FileFormat;
import io.zferry.read.ReadPlan;
import io.zferry.run.finish.Run;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.TableSchema;
import io.zferry.warehouse.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A table in a warehouse. Where the record types are split, each one's name goes after the table's.
 *
 * @param stem see {@link Run#stem}
 */
public record TableDestination(Warehouse warehouse, TableTarget table, String stem)
    implements Destination {
  @Override
  public Run newRun() {
    return Run.of(warehouse.identify(table.name()), stem)
        .adding(table.mode() == TableTarget.Mode.APPEND);
  }

  @Override
  public boolean isUnchangedAfter(Run run, Failure failure) {
    return warehouse.isUnchangedAfter(failure);
  }

  @Override
  public FileFormat format() {
    return warehouse.format();
  }

  private TableTarget target(ReadPlan plan, int index) {
    return plan.splitsTables()
        ? table.named(table.name() + "_" + plan.layout().tables().get(index).name())
        : table;
  }

  @Override
  public void check(Run run, ReadPlan plan) {
    List<TableSchema> schemas = plan.schemas();
    for (int i = 0; i < schemas.size(); i++) {
      warehouse.check(target(plan, i), schemas.get(i));
    }
  }

  @Override
  public List<TableStats> publish(Run run, ReadPlan plan, List<TableStats> tables) {
    List<TableSchema> schemas = plan.schemas();
    List<LoadRequest> deliveries =
        IntStream.range(0, tables.size())
            .mapToObj(
                i ->
                    new LoadRequest(
                        target(plan, i),
                        schemas.get(i),
                        tables.get(i).files(),
                        tables.get(i),
                        () -> sizes(tables.get(i).files()),
                        plan.options()))
            .toList();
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
      published.add(
          new TableStats(name, written.rowsWritten(), loaded.get(i), List.of(), written.columns()));
    }
    return published;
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
