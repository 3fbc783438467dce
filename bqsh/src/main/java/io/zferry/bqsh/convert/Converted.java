package io.zferry.bqsh.convert;

import io.zferry.cloud.storage.Bucket;
import io.zferry.run.stats.RunStats;
import java.util.List;
import java.util.Optional;

/**
 * A dataset's files, complete but not yet in their folder.
 *
 * @param input what was read
 * @param rejects the scratch file of the rejects, if there are any
 * @param skipped the header records
 */
public record Converted(
    RunStats.Input input,
    long rowsWritten,
    List<Bucket.Version> files,
    Optional<String> rejects,
    List<RunStats.Undecoded> undecoded,
    long skipped,
    long filtered) {
  public long recordsRead() {
    return input.records() - skipped;
  }
}
