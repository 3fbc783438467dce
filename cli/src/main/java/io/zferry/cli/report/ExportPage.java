package io.zferry.cli.report;

import io.zferry.cli.report.Page.Check;
import io.zferry.cli.report.Page.Fact;
import io.zferry.options.Framing;
import io.zferry.print.Wording;
import io.zferry.run.stats.ExportStats;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The page of an export, whose sidecar has counts and a checksum but no columns. */
final class ExportPage {
  private ExportPage() {}

  static Page of(String title, ExportStats stats, RejectCounts rejects) {
    List<Check> checks = new ArrayList<>();
    checks.add(
        new Check(
            "Rows read = records written + rejected",
            stats.rows(),
            stats.records() + stats.rejected()));
    if (stats.framing() == Framing.FIXED) {
      checks.add(
          new Check(
              "Records written"
                  + (stats.controlRecords() == 0 ? "" : ", with any header and trailer,")
                  + " × LRECL = bytes of the dataset",
              (stats.records() + stats.controlRecords()) * stats.lrecl(),
              stats.bytes()));
    }
    rejects.check(stats.rejected()).ifPresent(checks::add);
    return new Page(
        title,
        "Export",
        Page.Verdict.of(checks, stats.rows(), stats.rejected(), "row"),
        List.of(),
        rejects.notices(),
        Fact.counts("rows read", stats.records(), stats.rejected(), stats.rows()),
        checks,
        RejectsSection.of(rejects, null, ""),
        List.of(),
        List.of(),
        new Page.Inputs(List.of()),
        List.of(
            new Fact("Dataset", stats.dataset()),
            new Fact(
                "Framing",
                String.valueOf(stats.framing()).toLowerCase(Locale.ROOT).replace('_', '-')),
            new Fact("LRECL", Wording.number(stats.lrecl())),
            new Fact("Code page", stats.encoding()),
            new Fact("Bytes written", Wording.number(stats.bytes())),
            new Fact("CRC32C", stats.crc32c()),
            new Fact("Copybook's SHA-256", stats.copybookSha256())),
        List.of(),
        List.of());
  }
}
