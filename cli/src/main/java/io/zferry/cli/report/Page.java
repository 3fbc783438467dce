package io.zferry.cli.report;

import io.zferry.print.Wording;
import io.zferry.run.stats.Reading;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a report says, as plain text. Only the template makes markup of it.
 *
 * @param subtitle the kind of run, and its time
 * @param message the lines of a failure's message
 * @param notices what qualifies the verdict
 * @param figures the counts that head the page
 */
record Page(
    String title,
    String subtitle,
    Verdict verdict,
    List<String> message,
    List<String> notices,
    List<Fact> figures,
    List<Check> checks,
    @Nullable RejectsSection rejects,
    List<LayoutSection> layouts,
    List<TableSection> tables,
    Inputs inputs,
    List<Fact> facts,
    List<NightPage.Row> datasets,
    List<ComparisonText.Grid> grids) {

  boolean hasDatasets() {
    return !datasets.isEmpty();
  }

  boolean hasFigures() {
    return !figures.isEmpty();
  }

  /** Its name is a class of the style sheet. */
  enum Tone {
    GOOD,
    WARNING,
    BAD
  }

  record Verdict(Tone tone, String heading, String text) {
    /**
     * Judges a run that finished.
     *
     * @param unit what it counts: record or row
     */
    static Verdict of(List<Check> checks, long read, long rejected, String unit) {
      if (!checks.stream().allMatch(Check::holds)) {
        return new Verdict(
            Tone.BAD,
            "Does not reconcile",
            "The figures marked below disagree. A file has been changed since the run, or belongs to another run.");
      }
      if (rejected > 0) {
        return new Verdict(
            Tone.WARNING,
            "Reconciled, with " + Wording.count(rejected, "reject"),
            "Every "
                + unit
                + " is accounted for, but "
                + Wording.number(rejected)
                + " of "
                + Wording.number(read)
                + " ("
                + Wording.share(rejected, read)
                + ") "
                + (rejected == 1 ? "was" : "were")
                + " set aside and not written.");
      }
      return read == 0
          ? new Verdict(
              Tone.GOOD, "Reconciled, with no " + unit + "s", "There was nothing to write.")
          : new Verdict(
              Tone.GOOD,
              "Reconciled",
              "Every " + unit + " that was read was written, and none was rejected.");
    }
  }

  record Fact(String label, String value) {
    static List<Fact> counts(String read, long written, long rejected, long all) {
      return counts(read, written, rejected, 0, all);
    }

    static List<Fact> counts(String read, long written, long rejected, long filtered, long all) {
      List<Fact> counts =
          new ArrayList<>(
              List.of(
                  new Fact(read, Wording.number(all)),
                  new Fact("written", Wording.number(written)),
                  new Fact("rejected", Wording.number(rejected))));
      if (filtered > 0) {
        counts.add(new Fact("filtered", Wording.number(filtered)));
      }
      return counts;
    }

    static List<Fact> of(Reading reading) {
      return List.of(
          new Fact("Copybook", reading.copybook()),
          new Fact("Code page", reading.encoding()),
          new Fact(
              "Reading options",
              reading.options().isEmpty() ? "none" : String.join(" ", reading.options())));
    }
  }

  /** Two figures that must be the same. */
  record Check(String label, String expected, String found) {
    Check(String label, long expected, long found) {
      this(label, Wording.number(expected), Wording.number(found));
    }

    boolean holds() {
      return expected.equals(found);
    }
  }

  record Inputs(List<Input> rows) {
    private static final int MOST_OPEN = 25;

    String count() {
      return Wording.count(rows.size(), "input");
    }

    boolean open() {
      return rows.size() <= MOST_OPEN;
    }

    boolean counted() {
      return !rows.isEmpty() && !rows.get(0).records.isEmpty();
    }
  }

  /** An input. What is not known of it is empty. */
  record Input(String name, String framing, String records, String bytes, String crc32c) {}

  boolean hasLayouts() {
    return !layouts.isEmpty();
  }

  boolean hasTables() {
    return !tables.isEmpty();
  }

  boolean hasChecks() {
    return !checks.isEmpty();
  }

  boolean hasInputs() {
    return !inputs.rows.isEmpty();
  }
}
