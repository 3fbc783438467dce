package io.zferry.cli.report;

import static java.util.Objects.requireNonNull;

import io.zferry.print.Wording;
import io.zferry.run.stats.NightStats;
import io.zferry.run.stats.RunStats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The page of a job file's last night. */
final class NightPage {
  private NightPage() {}

  /** A dataset's row, and under it its message or its totals. */
  record Row(
      String name, String result, boolean failed, List<String> figures, List<String> notes) {}

  static Page of(String title, NightStats night, int examples) {
    long rejected = sum(night, RunStats::recordsRejected);
    long written = sum(night, RunStats::recordsWritten);
    Page.Verdict verdict =
        night.failures() > 0
            ? new Page.Verdict(
                Page.Tone.BAD, "Failed", NightTable.verdict(night) + " The others are loaded.")
            : Page.Verdict.of(List.of(), written + rejected, rejected, "record");
    List<Page.Fact> facts = new ArrayList<>(List.of(new Page.Fact("Job file", night.job())));
    night.values().forEach((name, value) -> facts.add(new Page.Fact("${" + name + "}", value)));
    facts.add(new Page.Fact("Seconds", NightTable.seconds(night.millis())));
    List<Row> rows =
        night.datasets().stream()
            .sorted(Comparator.comparing(dataset -> !dataset.status().isFailure()))
            .map(dataset -> row(dataset, examples))
            .toList();
    return new Page(
        title,
        "Job finished at " + Wording.time(night.finishedAt()),
        verdict,
        List.of(),
        List.of(),
        Page.Fact.counts(
            "records read",
            written,
            rejected,
            sum(night, RunStats::recordsFiltered),
            sum(night, RunStats::recordsRead)),
        List.of(),
        null,
        List.of(),
        List.of(),
        new Page.Inputs(List.of()),
        facts,
        rows,
        List.of());
  }

  private static long sum(NightStats night, ToLongFunction<RunStats> figure) {
    return night.datasets().stream()
        .flatMap(dataset -> Stream.ofNullable(dataset.stats()))
        .mapToLong(figure)
        .sum();
  }

  private static Row row(NightStats.Dataset dataset, int examples) {
    List<String> notes = new ArrayList<>();
    if (examples > 0) {
      notes.addAll(dataset.message().lines().toList());
    }
    RunStats stats = dataset.stats();
    if (stats != null) {
      stats.tables().stream()
          .flatMap(table -> table.amounts().stream())
          .forEach(
              column ->
                  notes.add(
                      "Total of "
                          + column.name()
                          + ": "
                          + requireNonNull(column.total()).toPlainString()));
      Optional.ofNullable(stats.rejectsFile()).ifPresent(file -> notes.add("Rejects: " + file));
    }
    List<String> cells = NightTable.row(dataset);
    return new Row(
        cells.get(0),
        cells.get(1),
        dataset.status().isFailure(),
        cells.subList(2, cells.size()),
        notes);
  }
}
