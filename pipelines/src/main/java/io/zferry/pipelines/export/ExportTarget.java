package io.zferry.pipelines.export;

import io.zferry.copybook.Copybook;
import io.zferry.encode.WritePlan;
import io.zferry.files.FileStores;
import io.zferry.files.PartialFile;
import io.zferry.files.ScratchFolder;
import io.zferry.options.Assignment;
import io.zferry.options.ReadOptions;
import io.zferry.options.RejectLimit;
import io.zferry.options.WriteOptions;
import io.zferry.rows.RowSet;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import io.zferry.run.finish.TargetId;
import io.zferry.run.stats.ExportStats;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * A dataset that appears whole or not at all, with its stats and rejects beside it.
 *
 * @param replace whether a file that is there may be replaced
 */
public record ExportTarget(
    String path, boolean replace, String copybookSha256, WritePlan plan, RejectLimit limit)
    implements Serializable {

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

  /** A new run. Its scratch folder is on the dataset's disk, also where the path is a link. */
  public static Run newRun(String path, List<String> inputs) throws IOException {
    return Run.of(TargetId.DATASET, path)
        .withScratchIn(FileStores.folderOf(PartialFile.resolved(path)))
        .reading(inputs);
  }

  /** Refuses, before any query is paid for, a file that cannot be written. */
  public void check(Run run) throws IOException {
    PartialFile.requireNotInput(path, run.inputs());
    PartialFile.check(path, replace);
  }

  /** Encodes rows here, on every core. */
  public RunResult<ExportStats> export(Run run, RowSet rows) throws IOException {
    Closeable scratch =
        FileStores.isLocal(path)
            ? ScratchFolder.open(run.scratch())
            : () -> ScratchFolder.discard(run.scratch());
    try (scratch) {
      DatasetWriter.Content content =
          (records, rejects) ->
              new ParallelEncoding(rows.pieces(), plan, limit, records, rejects).run();
      return new RunFinisher<>(run, ExportStats.class)
          .finish(new DatasetWriter(run, this, content, rows.count(), null));
    }
  }
}
