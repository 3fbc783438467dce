package io.zferry.database.sync;

import io.zferry.database.reject.Rejected;
import io.zferry.database.source.ColumnPart;
import io.zferry.database.source.Relation;
import io.zferry.database.source.SplitColumn;
import io.zferry.database.sync.StagedFile.Pass;
import io.zferry.error.Failure;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.Changes;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.MergeResult;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.warehouse.FlatFile;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sync's last step. */
public final class SyncPublisher implements RunTarget<RunStats> {
  private final SyncJob job;
  private final List<StagedFile> files;
  private Optional<String> rejects = Optional.empty();
  private boolean tooManyRejects;

  public SyncPublisher(SyncJob job, List<StagedFile> files) {
    this.job = job;
    this.files = new ArrayList<>(files);
  }

  @Override
  public void verify() throws IOException {
    Rejected rejected = rejected();
    rejects = rejected.join(job.run().scratch());
    tooManyRejects = true;
    rejected.requireWithin(job.maxRejects(), rejected.count() + written().rowsWritten());
    tooManyRejects = false;
  }

  @Override
  public Optional<String> rejects() {
    return rejects;
  }

  @Override
  public boolean rejectsWhilePublishing() {
    return job.readsChanges();
  }

  @Override
  public Optional<String> rejectsOfFailure() {
    return tooManyRejects ? rejects : Optional.empty();
  }

  @Override
  public RunStats publish(@Nullable String rejectsFile) throws IOException {
    long read = System.currentTimeMillis();
    RowChanges changes = change();
    TableStats table = written().withChanges(changes);
    return RunStats.ofCounts(
        job.run().key(),
        job.position().columns(),
        new RunStats.Input(
            job.relation().name(), "jdbc", 0, table.rowsWritten() + rejected().count(), ""),
        rejects.isPresent() ? rejectsFile : null,
        List.of(table),
        RunStats.Timings.since(job.startedMillis(), read));
  }

  @Override
  public boolean isUnchangedAfter(Failure failure) {
    return job.warehouse().isUnchangedAfter(failure);
  }

  @Override
  public FailedRun.Details details() {
    return FailedRun.Details.of(List.of(job.relation().name()));
  }

  private @Nullable RowChanges change() throws IOException {
    SyncJob.Delta delta = job.delta();
    if (delta == null && job.table().mode() == Mode.APPEND) {
      return new RowChanges(
          job.warehouse().load(job.run().key(), List.of(delivery())).get(0), 0, 0, 0);
    }
    SplitColumn version = delta == null ? null : delta.version();
    MergeResult result = merge(version);
    if (version != null && result.stale().isPresent()) {
      // Rows were committed with versions below the mark. What still differs after they are read
      // has changed during this run, and the next will find it.
      readLateRows(version.from(result.stale().get()));
      verify();
      result = merge(null);
    }
    return result.changes();
  }

  private void readLateRows(String from) throws IOException {
    String unread =
        wholeRows()
            .map(file -> " AND NOT (" + file.condition() + ")")
            .collect(Collectors.joining());
    try {
      files.add(
          job.source()
              .read(source -> new PassWriter(job, Pass.LATE_ROWS).read(source, from + unread)));
    } catch (SQLException failed) {
      throw job.failure(failed);
    }
  }

  private MergeResult merge(@Nullable SplitColumn version) {
    Relation relation = job.relation();
    String column =
        version == null
            ? null
            : relation.parts().get(relation.columns().indexOf(version.column())).spec().name();
    SyncJob.Delta delta = job.delta();
    return job.warehouse()
        .merge(
            job.run().key(),
            new Changes(
                delivery(),
                job.key(),
                delta != null && delta.dropsOthers(),
                column,
                job.after(),
                job.position().text(),
                job.maxDeletes(),
                !job.position().isIncremental()));
  }

  private Stream<StagedFile> wholeRows() {
    return files.stream().filter(file -> file.pass() != Pass.KEYS);
  }

  private Rejected rejected() {
    return Rejected.sum(wholeRows().map(StagedFile::rejected).toList());
  }

  private TableStats written() {
    return FlatFile.stats(
        job.table().name(),
        ColumnPart.schema(job.relation().parts()),
        wholeRows().map(StagedFile::file).toList());
  }

  private LoadRequest delivery() {
    return FlatFile.delivery(
        job.table(),
        files.stream()
            .flatMap(
                file -> Stream.concat(Stream.of(file.file()), Stream.ofNullable(file.removals())))
            .toList());
  }
}
