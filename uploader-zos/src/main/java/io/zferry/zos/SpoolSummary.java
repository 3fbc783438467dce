package io.zferry.zos;

import static java.util.Objects.requireNonNull;

import io.zferry.error.Failure;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.zos.host.ReturnCode;
import io.zferry.zos.host.Spool;
import io.zferry.zos.load.LoadResult;
import java.util.Locale;
import java.util.Objects;

/** Prints a load's result to the spool. */
final class SpoolSummary {
  private static final int TOTALS_SHOWN = 20;

  private SpoolSummary() {}

  static ReturnCode print(LoadResult result, Spool spool) {
    Manifest manifest = result.shipment().manifest();
    String subject =
        manifest.dataset().name()
            + " to "
            + manifest.target().name()
            + " ("
            + manifest.target().mode()
            + "): ";
    Failure failure = result.outcome().failure();
    if (failure != null) {
      spool.print(subject + "FAILED.");
      spool.print(failure);
      return ReturnCode.of(failure.kind());
    }
    RunStats stats = requireNonNull(result.outcome().stats());
    spool.print(
        subject
            + "LOADED at "
            + stats.finishedAt()
            + (result.earlier() ? ", by the job of an earlier submission." : "."));
    spool.print(count("Records read", stats.recordsRead()));
    spool.print(count("Records written", stats.recordsWritten()));
    spool.print(count("Records rejected", stats.recordsRejected()));
    if (stats.recordsFiltered() > 0) {
      spool.print(count("Records filtered", stats.recordsFiltered()));
    }
    if (stats.controlRecords() > 0) {
      spool.print(count("Headers and trailers", stats.controlRecords()));
    }
    stats
        .undecodedOverlays()
        .forEach(
            each -> spool.print(count("NULLs for undecodable " + each.overlay(), each.nulls())));
    for (TableStats table : stats.tables()) {
      spool.print(
          count(
              "Rows in " + table.name(),
              Objects.requireNonNullElse(table.rowsLoaded(), table.rowsWritten())));
      RowChanges changes = table.changes();
      if (changes != null) {
        spool.print(count("  Inserted", changes.inserted()));
        spool.print(count("  Updated", changes.updated()));
        spool.print(count("  Unchanged", changes.unchanged()));
        spool.print(count("  Deleted", changes.deleted()));
      }
      table.columns().stream()
          .filter(column -> column.total() != null)
          .limit(TOTALS_SHOWN)
          .forEach(
              column ->
                  spool.printPrivately(
                      line(
                          "  Total of " + column.name(),
                          requireNonNull(column.total()).toPlainString())));
    }
    if (stats.rejectsFile() != null) {
      spool.print("  Rejects: " + stats.rejectsFile());
    }
    spool.print("  Statistics: " + result.outcome().sidecar());
    return stats.recordsRejected() > 0 ? ReturnCode.REJECTS : ReturnCode.DONE;
  }

  static String count(String label, long count) {
    return line(label, String.format(Locale.ROOT, "%,d", count));
  }

  private static String line(String label, String value) {
    return String.format(Locale.ROOT, "  %-50s %26s", label, value);
  }
}
