package io.zferry.cli.report;

import io.zferry.cli.report.Page.Check;
import io.zferry.cli.report.Page.Fact;
import io.zferry.print.Wording;
import io.zferry.run.stats.Reading;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The page of a load, convert, sync or journal run that finished. */
final class LoadPage {
  private LoadPage() {}

  static Page of(String title, RunStats stats, RejectCounts rejects, List<String> warnings) {
    String framing = stats.inputs().isEmpty() ? "" : stats.inputs().get(0).framing();
    boolean toFiles = stats.tables().stream().anyMatch(table -> table.rowsLoaded() == null);
    String kind =
        switch (framing) {
          case "jdbc" -> "Sync";
          case "journal" -> "Journal";
          default -> toFiles ? "Convert" : "Load";
        };
    boolean ofRows = framing.equals("jdbc") || framing.equals("journal");
    String unit = ofRows ? "row" : "record";
    Reading reading = stats.reading();
    List<String> notices = new ArrayList<>(warnings);
    notices.addAll(rejects.notices());
    stats
        .undecodedOverlays()
        .forEach(each -> notices.add(Wording.undecoded(each.overlay(), each.nulls())));
    if (stats.tables().stream()
        .flatMap(table -> table.columns().stream())
        .anyMatch(column -> column.profile() == null)) {
      notices.add("The release that wrote this stats file kept no layout, types or ranges in it.");
    }
    List<Check> checks = ofRows ? List.of(tableCheck(stats)) : checks(stats, rejects);
    return new Page(
        framing.equals("journal") ? stats.inputs().get(0).name() : title,
        kind + " finished at " + Wording.time(stats.finishedAt()),
        Page.Verdict.of(checks, stats.recordsRead(), stats.recordsRejected(), unit),
        List.of(),
        notices,
        Fact.counts(
            unit + "s read",
            stats.recordsWritten(),
            stats.recordsRejected(),
            stats.recordsFiltered(),
            stats.recordsRead()),
        checks,
        RejectsSection.of(rejects, reading, ""),
        LayoutSection.all(reading, rejects.byField()),
        stats.tables().stream().map(TableSection::of).toList(),
        new Page.Inputs(stats.inputs().stream().map(input -> input(input, ofRows)).toList()),
        facts(stats, ofRows, toFiles),
        List.of(),
        List.of());
  }

  private static List<Check> checks(RunStats stats, RejectCounts rejects) {
    List<Check> checks = new ArrayList<>();
    long inInputs = stats.inputs().stream().mapToLong(RunStats.Input::records).sum();
    String controls =
        stats.controlRecords() == 0
            ? ""
            : " + " + Wording.number(stats.controlRecords()) + " of headers and trailers";
    checks.add(
        new Check(
            "Records in the inputs = records read" + controls,
            inInputs,
            stats.recordsRead() + stats.controlRecords()));
    checks.add(
        new Check(
            "Records read = written + rejected"
                + (stats.recordsFiltered() == 0
                    ? ""
                    : " + " + Wording.number(stats.recordsFiltered()) + " filtered"),
            stats.recordsRead(),
            stats.recordsWritten() + stats.recordsRejected() + stats.recordsFiltered()));
    checks.add(tableCheck(stats));
    for (TableStats table : stats.tables()) {
      if (table.rowsLoaded() != null) {
        checks.add(
            new Check(
                "Rows for " + table.name() + " = the warehouse's own count",
                table.rowsWritten(),
                table.rowsLoaded()));
      }
    }
    for (RunStats.Check check :
        Objects.requireNonNullElse(stats.checks(), List.<RunStats.Check>of())) {
      String found = check.column() == null ? "records counted" : "the total of " + check.column();
      String value = check.value().toPlainString();
      checks.add(
          new Check("The " + check.record() + "'s " + check.field() + " = " + found, value, value));
    }
    rejects.check(stats.recordsRejected()).ifPresent(checks::add);
    return checks;
  }

  private static Check tableCheck(RunStats stats) {
    return new Check(
        "Written"
            + (stats.childRows() == 0 ? "" : " + " + Wording.count(stats.childRows(), "occurrence"))
            + " = rows for "
            + (stats.tables().size() == 1
                ? stats.tables().get(0).name()
                : "all " + Wording.count(stats.tables().size(), "table")),
        stats.recordsWritten() + stats.childRows(),
        stats.tables().stream().mapToLong(TableStats::rowsWritten).sum());
  }

  private static Page.Input input(RunStats.Input input, boolean ofRows) {
    return new Page.Input(
        input.name(),
        input.framing(),
        Wording.number(input.records()),
        ofRows ? "" : Wording.number(input.bytes()),
        input.crc32c());
  }

  private static List<Fact> facts(RunStats stats, boolean ofRows, boolean toFiles) {
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("Run key", stats.runKey()));
    if (stats.reading() != null) {
      facts.addAll(Fact.of(stats.reading()));
    }
    if (!stats.copybookSha256().isEmpty()) {
      facts.add(
          new Fact(
              ofRows ? "Source columns' SHA-256" : "Copybook's SHA-256", stats.copybookSha256()));
    }
    if (!ofRows) {
      facts.add(new Fact("Bytes read", Wording.number(stats.bytesRead())));
    }
    facts.add(
        new Fact(ofRows ? "Reading" : "Decoding", Wording.seconds(stats.timings().decodeMillis())));
    facts.add(
        new Fact(
            toFiles ? "Publishing" : "Loading", Wording.seconds(stats.timings().loadMillis())));
    return facts;
  }
}
