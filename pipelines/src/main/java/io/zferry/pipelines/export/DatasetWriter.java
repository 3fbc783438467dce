package io.zferry.pipelines.export;

import io.zferry.encode.ControlledOutput;
import io.zferry.encode.WritePlan;
import io.zferry.encode.WrittenTotals;
import io.zferry.error.Failure;
import io.zferry.files.FileStores;
import io.zferry.files.PartialFile;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.stats.ExportStats;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An export's last step, which writes the whole dataset as a scratch file and then renames it. */
final class DatasetWriter implements RunTarget<ExportStats> {
  /** Writes framed records and the lines of their rejects. */
  interface Content {
    RowCounts write(OutputStream records, OutputStream rejects) throws IOException;
  }

  private final Run run;
  private final ExportTarget target;
  private final Content content;
  private final @Nullable Long expectedRows;
  private final @Nullable WrittenTotals known;
  private final String file;
  private RowCounts counts = RowCounts.NONE;
  private long bytes;
  private String crc32c = "";

  /** {@code known} are the totals for the header, where the records are already encoded. */
  DatasetWriter(
      Run run,
      ExportTarget target,
      Content content,
      @Nullable Long expectedRows,
      @Nullable WrittenTotals known) {
    this.run = run;
    this.target = target;
    this.content = content;
    this.expectedRows = expectedRows;
    this.known = known;
    file = run.scratch() + "/dataset-" + UUID.randomUUID();
  }

  @Override
  public void verify() throws IOException {
    CheckedBytes records = new CheckedBytes(FileStores.create(file));
    try (records;
        ControlledOutput dataset = new ControlledOutput(target.plan(), records, known);
        OutputStream rejects = new BufferedOutputStream(FileStores.create(file + ".rejects"))) {
      counts = content.write(dataset.records(), rejects);
      if (counts.isWithin(target.limit())) {
        dataset.finish(counts.totals());
      }
    }
    bytes = records.count();
    crc32c = records.crc32c();
    counts.judge(target.limit(), expectedRows);
  }

  @Override
  public Optional<String> rejects() {
    return counts.rejected() > 0 ? Optional.of(file + ".rejects") : Optional.empty();
  }

  @Override
  public Optional<String> rejectsOfFailure() {
    return rejects().filter(rejects -> !counts.isWithin(target.limit()));
  }

  @Override
  public void check() throws IOException {
    target.check(run);
  }

  @Override
  public ExportStats publish(@Nullable String rejectsFile) throws IOException {
    WritePlan plan = target.plan();
    PartialFile.publish(file, target.path());
    return new ExportStats(
        target.path(),
        target.copybookSha256(),
        plan.page().name(),
        plan.framing(),
        plan.lrecl(),
        counts.rows(),
        counts.records(),
        counts.rejected(),
        counts.empty(),
        plan.dataset().header().records() + plan.dataset().trailer().records(),
        bytes,
        crc32c,
        rejectsFile);
  }

  @Override
  public boolean isUnchangedAfter(Failure failure) {
    return FileStores.isLocal(file) || RunTarget.super.isUnchangedAfter(failure);
  }
}
