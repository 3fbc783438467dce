package io.zferry.cli.report;

import io.zferry.cli.report.Page.Fact;
import io.zferry.print.Wording;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.Reading;
import java.util.ArrayList;
import java.util.List;

/** The page of a run that failed. It has no counts, since none is proved. */
final class FailurePage {
  private FailurePage() {}

  static Page of(String title, FailedRun run, int examples) {
    RejectCounts rejects = RejectCounts.of(run.rejects(), examples);
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("Run key", run.runKey()));
    Reading reading = run.reading();
    if (reading != null) {
      facts.addAll(Fact.of(reading));
      facts.add(new Fact("Copybook's SHA-256", run.copybookSha256()));
    }
    String effect =
        run.untouched()
            ? "Nothing was written, and the target is as it was."
            : "It is not known whether the rows were published. Check the target before you run the command again.";
    return new Page(
        title,
        "Run stopped at " + Wording.time(run.finishedAt()),
        new Page.Verdict(Page.Tone.BAD, "Failed", effect),
        (examples == 0 ? "The message is left out, because it may quote a record." : run.message())
            .lines()
            .toList(),
        List.of(),
        List.of(),
        List.of(),
        RejectsSection.of(
            rejects,
            reading,
            "These are the first rejects that the run found, and there may be more. "),
        reading == null ? List.of() : LayoutSection.all(reading, rejects.byField()),
        List.of(),
        new Page.Inputs(
            run.inputs().stream().map(name -> new Page.Input(name, "", "", "", "")).toList()),
        facts,
        List.of(),
        List.of());
  }
}
