package io.zferry.cli.report;

import io.zferry.print.Wording;
import io.zferry.run.stats.NightStats;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.stats.RunStats;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** A row for each dataset of a night, for the terminal and the page alike. */
public final class NightTable {
  public static final List<String> HEADER =
      List.of(
          "dataset",
          "result",
          "rows",
          "rejected",
          "inserted",
          "updated",
          "unchanged",
          "deleted",
          "seconds");

  private NightTable() {}

  public static List<String> row(NightStats.Dataset dataset) {
    RunStats stats = dataset.stats();
    List<String> cells = new ArrayList<>(List.of(dataset.name(), dataset.status().words()));
    if (stats != null) {
      cells.add(Long.toString(stats.recordsWritten()));
      cells.add(Long.toString(stats.recordsRejected()));
      List<RowChanges> changes =
          stats.tables().stream().flatMap(table -> Stream.ofNullable(table.changes())).toList();
      Stream.<ToLongFunction<RowChanges>>of(
              RowChanges::inserted, RowChanges::updated, RowChanges::unchanged, RowChanges::deleted)
          .forEach(
              count ->
                  cells.add(
                      changes.isEmpty()
                          ? ""
                          : Long.toString(changes.stream().mapToLong(count).sum())));
      cells.add(seconds(stats.timings().decodeMillis() + stats.timings().loadMillis()));
    }
    cells.addAll(Collections.nCopies(HEADER.size() - cells.size(), ""));
    return cells;
  }

  public static String seconds(long millis) {
    return String.format(Locale.ROOT, "%.1f", millis / 1000.0);
  }

  /** One sentence on the whole night. */
  public static String verdict(NightStats night) {
    return verdict(night, "dataset");
  }

  public static String verdict(NightStats night, String noun) {
    String all = Wording.count(night.datasets().size(), noun);
    boolean checked =
        night.datasets().stream()
            .anyMatch(dataset -> dataset.status() == NightStats.Status.CHECKED);
    if (night.failures() > 0) {
      return night.failures() + " of " + all + " failed.";
    }
    return checked
        ? "Checked " + all + ". Nothing was loaded."
        : "Finished " + all + " in " + seconds(night.millis()) + " seconds.";
  }
}
