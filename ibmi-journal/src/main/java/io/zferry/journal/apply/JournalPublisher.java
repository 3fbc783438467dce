package io.zferry.journal.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.database.reject.Rejected;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.json.StoredJson;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.Changes;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.MergeResult;
import io.zferry.run.table.Position;
import io.zferry.run.table.TableTarget;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.warehouse.FlatFile;
import io.zferry.warehouse.Warehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's last step, which merges each table in a transaction of its own. */
public record JournalPublisher(JournalJob run, Warehouse warehouse, List<TaskResult> findings)
    implements RunTarget<RunStats> {
  @Override
  public void verify() {
    Rejected rejected = rejected();
    rejected.requireWithin(
        run.options().limits().rejects(),
        rejected.count()
            + findings.stream()
                .mapToLong(
                    found ->
                        found instanceof TaskResult.Staged staged
                            ? staged.file().totals().rows()
                            : 0)
                .sum());
  }

  @Override
  public Optional<String> rejects() throws IOException {
    return rejected().join(run.scratch());
  }

  private Rejected rejected() {
    return Rejected.sum(
        findings.stream()
            .flatMap(
                found ->
                    found instanceof TaskResult.Rejects some
                        ? Stream.of(some.rejected())
                        : Stream.empty())
            .toList());
  }

  @Override
  public RunStats publish(@Nullable String rejectsFile) {
    long decoded = System.currentTimeMillis();
    List<DecodedTable> tables = DecodedTable.of(run, findings);
    List<String> logs =
        tables.stream()
            .flatMap(table -> table.logs().stream())
            .map(log -> log.get(0).target())
            .toList();
    Iterator<Optional<Position>> logPositions = warehouse.positions(logs).iterator();
    List<Changes> merges = new ArrayList<>();
    for (DecodedTable table : tables) {
      // A change table is merged by each entry's order, so to repeat that after a kill is harmless.
      for (List<TaskResult.Staged> log : table.logs()) {
        merges.add(
            changes(
                log,
                Mode.APPEND,
                false,
                Position.sequenceOf(logPositions.next()),
                run.landed().id()));
      }
      TableJob job = table.job();
      Mode mode = job.earlier() == null ? Mode.CREATE : job.replaces() ? Mode.REPLACE : Mode.APPEND;
      String position = new String(StoredJson.write(table.applied()), UTF_8);
      merges.add(changes(table.rows(), mode, table.cleared(), job.merges(), position));
    }
    Iterator<MergeResult> results = warehouse.mergeEach(run.run().key(), merges).iterator();
    List<TableStats> merged = new ArrayList<>();
    merges.forEach(
        changes -> merged.add(changes.rows().expected().withChanges(results.next().changes())));
    long rows = merged.stream().mapToLong(TableStats::rowsWritten).sum();
    return RunStats.ofCounts(
        run.run().key(),
        "",
        new RunStats.Input(
            run.landed().journal().toString(), "journal", 0, rows + rejected().count(), ""),
        rejectsFile,
        merged,
        RunStats.Timings.since(run.startedMillis(), decoded));
  }

  /** Some tables may have been merged before another failed. Their positions say so. */
  @Override
  public boolean isUnchangedAfter(Failure failure) {
    try {
      return warehouse.isUnchangedAfter(failure)
          && warehouse.positions(run.tables().stream().map(TableJob::target).toList()).stream()
              .map(Position::sequenceOf)
              .toList()
              .equals(run.tables().stream().map(TableJob::merges).toList());
    } catch (ZferryException unreadable) {
      return false;
    }
  }

  private Changes changes(
      List<TaskResult.Staged> files, Mode mode, boolean dropsOthers, long after, String position) {
    TaskResult.Staged first = files.get(0);
    LoadRequest rows =
        FlatFile.delivery(
            new TableTarget(first.target(), mode, false, null, List.of())
                .checkedBy(null, run.options().allowExpired()),
            files.stream().map(TaskResult.Staged::file).toList());
    return new Changes(
        rows, first.key(), dropsOthers, null, after, position, run.options().limits().deletes());
  }
}
