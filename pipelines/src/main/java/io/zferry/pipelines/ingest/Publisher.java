package io.zferry.pipelines.ingest;

import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.pipelines.bulk.VerifiedOutput;
import io.zferry.pipelines.bulk.WrittenRange;
import io.zferry.read.Counts;
import io.zferry.read.RangeVerifier.Proved;
import io.zferry.read.ReadPlan;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.StatsJson;
import io.zferry.run.stats.TableStats;
import io.zferry.run.stats.TableStats.ColumnStats;
import io.zferry.schema.TableSchema;
import io.zferry.stats.TableTotals;
import io.zferry.warehouse.ColumnStatistics;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** A job's last step: prove, publish, write the sidecar. A runner may repeat it. */
final class Publisher {
  private static final int TRIES = 3;

  private final int index;
  private final IngestJob job;
  private boolean reachedDestination;

  Publisher(int index, IngestJob job) {
    this.index = index;
    this.job = job;
  }

  /** Tries again after a service's fault, since to fail would waste all the decoding. */
  IngestResult run(Iterable<WrittenRange> ranges) {
    IngestResult result = attempt(ranges);
    for (int tries = 1; tries < TRIES && isWorthRepeating(result); tries++) {
      IngestResult again = attempt(ranges);
      if (result instanceof IngestResult.Failed || again instanceof IngestResult.Done) {
        result = again;
      }
    }
    if (result instanceof IngestResult.Failed failed) {
      boolean untouched = !reachedDestination && failed.kind() == ZferryException.Kind.DATA;
      FailureNote.of(job).write(failed.message(), untouched, ranges);
    }
    return result;
  }

  private boolean isWorthRepeating(IngestResult result) {
    return !FileStores.isLocal(job.stem()) && result.isUnfinished();
  }

  private IngestResult attempt(Iterable<WrittenRange> ranges) {
    try {
      Optional<RunStats> earlier = job.finishedStats();
      return earlier.isPresent()
          ? done(earlier.get())
          : publish(new VerifiedOutput(job.conversion(), ranges));
    } catch (IOException | RuntimeException failed) {
      return failure(IngestResult.Failed.causeOf(failed));
    }
  }

  /**
   * A twin of this step may have finished the run, and moved its files away from under this one.
   */
  private IngestResult failure(ZferryException cause) {
    try {
      Optional<RunStats> twin = job.finishedStats();
      if (twin.isPresent()) {
        return done(twin.get());
      }
    } catch (IOException | RuntimeException unreadable) {
      cause.addSuppressed(unreadable);
    }
    return new IngestResult.Failed(index, cause.kind(), cause.getMessage());
  }

  private IngestResult publish(VerifiedOutput commit) throws IOException {
    ReadPlan plan = job.conversion().plan();
    List<TableSchema> schemas = plan.schemas();
    List<TableStats> written = new ArrayList<>();
    for (int table = 0; table < plan.layout().tables().size(); table++) {
      TableTotals totals = commit.proved().counts().tables().get(table);
      List<ColumnStats> columns = ColumnStatistics.of(schemas.get(table), totals, type -> true);
      written.add(
          new TableStats(
              plan.layout().tables().get(table).name(),
              totals.rows(),
              null,
              commit.files(table),
              columns));
    }
    Optional<String> rejects = commit.rejects();
    long decoded = System.currentTimeMillis();
    reachedDestination = true;
    List<TableStats> tables = job.destination().publish(job.runKey(), plan, written);
    RunStats.Timings timings =
        new RunStats.Timings(
            decoded - commit.startedMillis(), System.currentTimeMillis() - decoded);
    RunStats stats = stats(commit.proved(), tables, timings);
    // The rows are in. To fail now would have them loaded a second time.
    try {
      if (rejects.isPresent()) {
        FileStores.move(List.of(rejects.get()), List.of(job.rejectsFile()));
      } else {
        FileStores.delete(List.of(job.rejectsFile()));
      }
      String draft = job.conversion().scratch() + "/stats-" + UUID.randomUUID();
      FileStores.write(draft, StatsJson.write(stats));
      FileStores.move(List.of(draft), List.of(job.sidecar()));
      FileStores.delete(List.of(job.stem() + FailedRun.SUFFIX));
    } catch (IOException | RuntimeException failed) {
      return warned(stats, "their rejects file or sidecar is not", failed);
    }
    return done(stats);
  }

  private IngestResult done(RunStats stats) {
    StatsLog log = job.statsLog();
    try {
      if (log != null) {
        log.record(stats);
      }
    } catch (RuntimeException failed) {
      return warned(stats, "the stats table has no row for them", failed);
    }
    return new IngestResult.Done(index, stats, "");
  }

  private IngestResult warned(RunStats stats, String lack, Exception cause) {
    return new IngestResult.Done(
        index, stats, "the rows are published, but " + lack + ": " + cause.getMessage());
  }

  private RunStats stats(Proved proved, List<TableStats> tables, RunStats.Timings timings) {
    List<RunStats.Input> inputs =
        proved.sources().stream()
            .map(
                read ->
                    new RunStats.Input(
                        read.source().name(),
                        read.source().framing().name().toLowerCase(Locale.ROOT),
                        read.bytes(),
                        read.records(),
                        HexFormat.of().toHexDigits(read.crc32c())))
            .toList();
    Counts counts = proved.counts();
    ReadPlan plan = job.conversion().plan();
    return new RunStats(
        RunStats.VERSION,
        job.runKey(),
        Instant.now().toString(),
        job.copybookSha256(),
        inputs,
        inputs.stream().mapToLong(RunStats.Input::bytes).sum(),
        counts.dataRecords(),
        counts.rows(),
        counts.rejects(),
        counts.controls(),
        counts.rejects() > 0 ? job.rejectsFile() : null,
        tables,
        timings,
        ControlStatistics.of(plan.layout(), counts),
        LayoutDescriber.of(job.copybookName(), plan));
  }
}
