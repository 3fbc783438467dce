package io.zferry.pipelines.ingest;

import io.zferry.layout.DatasetLayout;
import io.zferry.layout.DatasetLayout.TotalCheck;
import io.zferry.read.Counts;
import io.zferry.run.stats.RunStats;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** What the headers and trailers of a proved run state. */
public final class ControlStatistics {
  private ControlStatistics() {}

  /** The proof has held each input to its own figures, so these are the data's figures too. */
  public static List<RunStats.Check> of(DatasetLayout layout, Counts counts) {
    List<RunStats.Check> checks = new ArrayList<>();
    for (int index = 0; index < layout.checks().size(); index++) {
      DatasetLayout.Check check = layout.checks().get(index);
      BigDecimal stated = counts.figures().get(index);
      // A rejects file that is read again has no header or trailer.
      if (stated != null) {
        checks.add(
            new RunStats.Check(
                check.inHeader() ? "header" : "trailer",
                check.name(),
                check instanceof TotalCheck total ? String.join(".", total.column()) : null,
                stated));
      }
    }
    return List.copyOf(checks);
  }
}
