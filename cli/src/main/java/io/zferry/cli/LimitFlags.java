package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.database.reject.RowLimits;
import io.zferry.print.Wording;
import io.zferry.run.finish.RunResult;
import io.zferry.run.json.StoredJson;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a sync or a journal run may leave out or delete, and how it reports. */
final class LimitFlags {
  @Option(
      names = "--max-rejects",
      paramLabel = "LIMIT",
      description = "Rows that may be rejected, as a count or a percentage. Default: 0.")
  @Nullable String maxRejects;

  @Option(
      names = "--max-deletes",
      paramLabel = "LIMIT",
      description =
          "Rows that may be deleted from a table, as a count or a percentage. Default: not all, nor over half of 100 or more.")
  @Nullable String maxDeletes;

  @Option(
      names = Failures.JSON,
      description = "Print the run's stats, or its failure, as one JSON object.")
  boolean json;

  RowLimits read() {
    return RowLimits.of(maxRejects, maxDeletes);
  }

  /** Prints a finished run. {@code tables} says what happened to each table. */
  void print(Terminal terminal, RunResult.Done<RunStats> done, String tables) {
    RunStats stats = done.stats();
    String rejects =
        stats.rejectsFile() == null
            ? ""
            : "Rejected "
                + Wording.count(stats.recordsRejected(), "row")
                + ": "
                + stats.rejectsFile()
                + "\n";
    terminal.summarize(
        json
            ? new String(StoredJson.write(stats), UTF_8)
            : tables + rejects + "Stats: " + done.statsFile() + "\n",
        done.warning());
  }

  /** The end of a table's line in a summary. */
  static String changes(TableStats table) {
    RowChanges changes = table.changes();
    return changes == null ? "" : ": " + changes.summary();
  }
}
