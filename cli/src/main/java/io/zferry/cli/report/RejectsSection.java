package io.zferry.cli.report;

import io.zferry.codec.PageTable;
import io.zferry.layout.CodePage;
import io.zferry.print.Wording;
import io.zferry.run.stats.Reading;
import io.zferry.run.stats.RejectLine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rejects: how many of each cause, and some of them in full. */
record RejectsSection(String summary, List<CauseRow> causes, List<Example> examples) {
  private static final int MOST_CAUSES = 100;
  private static final int MOST_CHARACTERS = 2000;

  record CauseRow(String field, String picture, String reason, String count, String share) {}

  /**
   * One reject.
   *
   * @param values an exported row, or empty
   */
  record Example(
      String number,
      String place,
      String field,
      String reason,
      @Nullable MarkedBytes bytes,
      String values) {}

  /** The section, or null where there are no rejects to tell of. */
  static @Nullable RejectsSection of(
      RejectCounts census, @Nullable Reading reading, String caveat) {
    long all = census.count();
    if (all == 0) {
      return null;
    }
    List<CauseRow> causes = new ArrayList<>();
    long rest = all;
    for (Map.Entry<RejectCounts.Cause, Long> counted :
        census.causes().entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .limit(MOST_CAUSES)
            .toList()) {
      RejectCounts.Cause cause = counted.getKey();
      long count = counted.getValue();
      causes.add(
          new CauseRow(
              cause.field().isEmpty() ? "(whole record)" : cause.field(),
              cause.picture(),
              cause.reason(),
              Wording.number(count),
              Wording.share(count, all)));
      rest -= count;
    }
    if (rest > 0) {
      causes.add(
          new CauseRow("", "", "All other causes", Wording.number(rest), Wording.share(rest, all)));
    }
    int shown = census.examples().size();
    String summary =
        shown == all
            ? ""
            : shown == 0
                ? "The records themselves are left out of this report."
                : Wording.number(shown)
                    + " of "
                    + Wording.number(all)
                    + " are shown: the earliest, and the first of each further cause.";
    PageTable characters = reading == null ? null : PageTable.of(CodePage.of(reading.encoding()));
    return new RejectsSection(
        caveat + summary,
        causes,
        census.examples().stream().map(reject -> example(reject, characters)).toList());
  }

  private static Example example(RejectLine reject, @Nullable PageTable characters) {
    String field =
        reject.picture().isEmpty() ? reject.field() : reject.field() + ", " + reject.picture();
    if (reject.row() != null) {
      String values = Objects.toString(reject.values(), "");
      return new Example(
          "Row " + Wording.number(reject.row()),
          Objects.toString(reject.source(), ""),
          field,
          reject.reason(),
          null,
          values.length() > MOST_CHARACTERS ? values.substring(0, MOST_CHARACTERS) + "…" : values);
    }
    int start = Objects.requireNonNullElse(reject.fieldOffset(), 0);
    return new Example(
        "Record " + Wording.number(Objects.requireNonNullElse(reject.record(), 0L)),
        "byte "
            + Wording.number(Objects.requireNonNullElse(reject.offset(), 0L))
            + " of "
            + reject.file(),
        field.isEmpty() ? "" : field + (start < 0 ? " in its parent" : " at offset " + start),
        reject.reason(),
        MarkedBytes.of(
            Objects.toString(reject.bytes(), ""),
            start,
            Objects.requireNonNullElse(reject.fieldLength(), 0),
            characters),
        "");
  }
}
