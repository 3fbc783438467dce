package io.zferry.pipelines.ingest;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.pipelines.bulk.VerifiedOutput;
import io.zferry.read.Counts;
import io.zferry.read.ReadPlan;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.Reading;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.shape.OutputTable;
import io.zferry.shape.Shaped;
import io.zferry.stats.TableTotals;
import io.zferry.warehouse.ColumnStatistics;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An ingest job's last step. */
record IngestTarget(IngestJob job, VerifiedOutput output) implements RunTarget<RunStats> {
  @Override
  public void verify() throws IOException {
    output.verify();
    long rows = output.proved().counts().rows();
    long least = job.conversion().plan().options().get(ReadOption.MIN_ROWS).orElse(0L);
    if (rows < least) {
      throw ZferryException.data(
          "The input gives too few rows for %s: it has %,d. Nothing was published. Is the input complete?",
          ReadOption.MIN_ROWS.with(least), rows);
    }
  }

  @Override
  public Optional<String> rejects() throws IOException {
    return output.rejects();
  }

  @Override
  public RunStats publish(@Nullable String rejectsFile) throws IOException {
    ReadPlan plan = job.conversion().plan();
    List<OutputTable> outputs = plan.tables();
    Counts counts = output.proved().counts();
    List<TableStats> written = new ArrayList<>();
    for (int table = 0; table < outputs.size(); table++) {
      TableTotals totals = counts.tables().get(table);
      written.add(
          new TableStats(
              outputs.get(table).name(),
              totals.rows(),
              null,
              output.files(table),
              ColumnStatistics.of(outputs.get(table).schema(), totals, type -> true)));
    }
    // Whatever could fail is done first, since a failure after this would misreport the run.
    Reading reading = LayoutDescriber.of(job.copybookName(), plan);
    List<RunStats.Check> checks = ControlStatistics.of(plan.layout(), counts);
    List<RunStats.Input> inputs = inputs();
    long decoded = System.currentTimeMillis();
    List<TableStats> tables =
        job.destination()
            .publish(
                job.run(),
                plan,
                written,
                InputIdentity.of(
                    inputs, plan.options(), written, counts.controls(), counts.rejects()));
    return new RunStats(
        RunStats.VERSION,
        job.run().key(),
        Instant.now().toString(),
        job.copybookSha256(),
        inputs,
        inputs.stream().mapToLong(RunStats.Input::bytes).sum(),
        counts.dataRecords(),
        counts.rows(),
        counts.rejects(),
        counts.controls(),
        rejectsFile,
        tables,
        new RunStats.Timings(output.decodeMillis(), System.currentTimeMillis() - decoded),
        checks,
        reading,
        RunStats.Undecoded.of(counts.undecoded()),
        counts.shaped().equals(Shaped.NONE)
            ? null
            : new RunStats.Shaping(counts.shaped().filtered(), counts.shaped().childRows()));
  }

  private List<RunStats.Input> inputs() {
    return output.proved().sources().stream()
        .map(
            read ->
                new RunStats.Input(
                    read.source().name(),
                    read.source().framing().spelling(),
                    read.bytes(),
                    read.records(),
                    HexFormat.of().toHexDigits(read.crc32c())))
        .toList();
  }

  @Override
  public void finished(RunStats stats) throws IOException {
    job.destination().finished(job.run());
    StatsLog log = job.statsLog();
    if (log != null) {
      log.record(stats);
    }
  }

  @Override
  public boolean isUnchangedAfter(Failure failure) {
    return job.destination().isUnchangedAfter(job.run(), failure);
  }

  @Override
  public FailedRun.Details details() throws IOException {
    return job.details(output.firstRejects());
  }
}
