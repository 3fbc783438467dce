package io.zferry.pipelines.export;

import io.zferry.copybook.Copybook;
import io.zferry.encode.ControlledOutput;
import io.zferry.encode.WritePlan;
import io.zferry.encode.WrittenTotals;
import io.zferry.files.FileStores;
import io.zferry.files.PartialFile;
import io.zferry.options.Assignment;
import io.zferry.options.ReadOptions;
import io.zferry.options.RejectLimit;
import io.zferry.options.WriteOptions;
import io.zferry.rows.RowSet;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.stats.ExportStats;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dataset that appears whole or not at all, with its sidecar and rejects beside it.
 *
 * @param replace whether a file that is there may be replaced
 */
public record ExportTarget(
    String path, boolean replace, String copybookSha256, WritePlan plan, RejectLimit limit)
    implements Serializable {
  /** Writes framed records and the lines of their rejects. */
  interface Content {
    RowCounts write(OutputStream records, OutputStream rejects) throws IOException;
  }

  public static ExportTarget of(
      String path,
      boolean replace,
      Copybook copybook,
      ReadOptions reading,
      WriteOptions writing,
      List<Assignment> controlValues) {
    return new ExportTarget(
        path,
        replace,
        copybook.sha256(),
        WritePlan.of(copybook, reading, writing, controlValues),
        reading.maxRejects());
  }

  public String sidecar() {
    return path + ".stats.json";
  }

  /** Refuses, before any query is paid for, a file that cannot be written. */
  public void check() throws IOException {
    PartialFile.check(path, replace);
  }

  /** Encodes rows here, on every core. */
  public ExportStats export(RowSet rows) throws IOException {
    return write(
        (records, rejects) ->
            new ParallelEncoding(rows.pieces(), plan, limit, records, rejects).run(),
        rows.count(),
        null);
  }

  ExportStats write(Content content, @Nullable Long expectedRows, @Nullable WrittenTotals known)
      throws IOException {
    String rejectsFile = path + ".rejects.jsonl";
    try (PartialFile file = new PartialFile(path);
        PartialFile rejected = new PartialFile(rejectsFile)) {
      RowCounts counts;
      CheckedBytes records = new CheckedBytes(file.create());
      try (records;
          ControlledOutput dataset = new ControlledOutput(plan, records, known);
          OutputStream rejects = new BufferedOutputStream(rejected.create())) {
        counts = content.write(dataset.records(), rejects);
        if (counts.rejected() <= limit.allowed(counts.rows())) {
          dataset.finish(counts.totals());
        }
      }
      if (counts.rejected() > 0) {
        rejected.publish();
      }
      counts.judge(limit, expectedRows, rejectsFile);
      check();
      // An old sidecar must never describe the new dataset.
      FileStores.delete(
          counts.rejected() > 0 ? List.of(sidecar()) : List.of(sidecar(), rejectsFile));
      file.publish();
      ExportStats stats =
          new ExportStats(
              path,
              copybookSha256,
              plan.page().name(),
              plan.framing(),
              plan.lrecl(),
              counts.rows(),
              counts.records(),
              counts.rejected(),
              counts.empty(),
              plan.dataset().header().records() + plan.dataset().trailer().records(),
              records.count(),
              records.crc32c(),
              counts.rejected() > 0 ? rejectsFile : null);
      StoredFiles.write(sidecar(), stats);
      return stats;
    }
  }
}
