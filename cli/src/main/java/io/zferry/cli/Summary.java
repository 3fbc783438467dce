package io.zferry.cli;

import static java.util.Objects.requireNonNull;

import io.zferry.error.ControlCharacters;
import io.zferry.options.ReadOption;
import io.zferry.print.Wording;
import io.zferry.read.ReadPlan;
import io.zferry.read.Source;
import io.zferry.read.Sources;
import io.zferry.run.finish.RunResult;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.run.stats.TableStats.ColumnStats;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What a run says of itself. */
final class Summary {

  private Summary() {}

  /** States each framing that was worked out and not given. */
  static void framing(ReadPlan plan, List<Source> sources, PrintWriter err) {
    if (plan.options().get(ReadOption.FRAMING).isEmpty()) {
      sources.stream()
          .collect(
              Collectors.groupingBy(
                  source -> Sources.describe(source, plan),
                  LinkedHashMap::new,
                  Collectors.toList()))
          .forEach(
              (framing, alike) ->
                  err.println(
                      "Reading "
                          + (alike.size() == 1
                              ? ControlCharacters.of(alike.get(0).name())
                              : alike.size() + " files")
                          + " as "
                          + framing
                          + "."));
    }
  }

  static void print(RunResult.Done<RunStats> done, Terminal terminal) {
    RunStats stats = done.stats();
    StringWriter out = new StringWriter();
    out.write(
        String.format(
            Locale.ROOT,
            "Read %s (%s): %,d written, %,d rejected%s.\n",
            Wording.count(stats.recordsRead(), "record"),
            Wording.count(stats.bytesRead(), "byte"),
            stats.recordsWritten(),
            stats.recordsRejected(),
            stats.recordsFiltered() == 0
                ? ""
                : ", " + Wording.number(stats.recordsFiltered()) + " filtered"));
    for (TableStats table : stats.tables()) {
      print(table, out);
    }
    for (RunStats.Undecoded each : stats.undecodedOverlays()) {
      out.write(Wording.undecoded(each.overlay(), each.nulls()) + "\n");
    }
    if (stats.rejectsFile() != null) {
      out.write("Rejects: " + stats.rejectsFile() + "\n");
    }
    terminal.summarize(out + "Stats: " + done.statsFile() + "\n", done.warning());
  }

  private static void print(TableStats table, StringWriter out) {
    out.write(
        table.rowsLoaded() == null
            ? "Wrote " + Wording.count(table.rowsWritten(), "row") + " to "
            : "Loaded " + Wording.count(table.rowsLoaded(), "row") + " into ");
    RowChanges changes = table.changes();
    out.write(table.name() + (changes == null ? "" : ": " + changes.summary()) + ".\n");
    for (ColumnStats column : table.amounts()) {
      out.write(
          "  total of "
              + column.name()
              + ": "
              + requireNonNull(column.total()).toPlainString()
              + "\n");
    }
    long nulls = table.columns().stream().mapToLong(ColumnStats::nulls).sum();
    if (nulls > 0) {
      out.write("  " + Wording.count(nulls, "NULL value") + "\n");
    }
    long mended = table.columns().stream().mapToLong(ColumnStats::leadingSpaces).sum();
    if (mended > 0) {
      out.write("  " + Wording.count(mended, "number") + " with leading spaces read as zeros\n");
    }
  }
}
