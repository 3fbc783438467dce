package io.zferry.database.sync;

import io.zferry.database.source.ColumnPart;
import io.zferry.database.source.SourceReader;
import io.zferry.database.sync.StagedFile.Pass;
import io.zferry.error.Failure;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.Changes;
import io.zferry.run.table.LoadRequest;
import io.zferry.warehouse.FlatFile;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A sync's last step. */
public final class SyncPublisher implements RunTarget<RunStats> {
  private final SyncJob job;
  private final List<StagedFile> files;

  public SyncPublisher(SyncJob job, List<StagedFile> files) {
    this.job = job;
    this.files = new ArrayList<>(files);
  }

  @Override
  public RunStats publish(@Nullable String rejectsFile) throws IOException {
    long read = System.currentTimeMillis();
    SyncJob.Merge merge = job.merge();
    if (merge == null) {
      job.warehouse().load(job.run().key(), List.of(delivery()));
    } else {
      merge(merge);
    }
    TableStats table =
        FlatFile.stats(
            job.table().name(),
            ColumnPart.schema(job.relation().parts()),
            files.stream().filter(file -> file.pass() != Pass.KEYS).map(StagedFile::file).toList());
    return RunStats.ofCounts(
        job.run().key(),
        SyncPlanner.columnsHash(job.relation()),
        new RunStats.Input(job.relation().name(), "jdbc", 0, table.rowsWritten(), ""),
        rejectsFile,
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

  private void merge(SyncJob.Merge merge) throws IOException {
    int column = job.relation().columns().indexOf(merge.version().column());
    String version = job.relation().parts().get(column).spec().name();
    Optional<String> stale =
        publish(merge, job.readsChanges() && merge.scansKeys() ? version : null);
    if (stale.isPresent()) {
      // Rows were committed with versions below the mark. What still differs after they are read
      // has changed during this run, and the next will find it.
      try (SourceReader source = SourceReader.open(job.database(), job.snapshot())) {
        String late = merge.version().from(stale.get()) + " AND NOT (" + merge.changed() + ")";
        files.add(StagedFile.read(job, source, Pass.LATE_ROWS, late));
      } catch (SQLException failed) {
        throw job.failure(failed);
      }
      publish(merge, null);
    }
  }

  private Optional<String> publish(SyncJob.Merge merge, @Nullable String version) {
    List<String> key = SyncJob.key(job.relation());
    return job.warehouse()
        .merge(
            job.run().key(),
            new Changes(
                delivery(), key, merge.dropsOthers(), version, merge.after(), merge.position()))
        .stale();
  }

  private LoadRequest delivery() {
    return FlatFile.delivery(job.table(), files.stream().map(StagedFile::file).toList());
  }
}
