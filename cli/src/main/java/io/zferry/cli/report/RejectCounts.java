package io.zferry.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.files.FileStores;
import io.zferry.print.Wording;
import io.zferry.run.stats.RejectLine;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts any number of rejects by field and cause, and keeps a few, in bounded memory. */
final class RejectCounts {
  private static final int MOST_CAUSES = 10_000;
  private static final String UNCLASSIFIED = "See the reasons in the rejects file.";
  private static final Cause OTHER = new Cause("(other fields)", "", "Other causes");

  record Cause(String field, String picture, String reason) {}

  private final int mostExamples;
  private final Map<Cause, Long> causes = new LinkedHashMap<>();
  private final List<RejectLine> examples = new ArrayList<>();
  private final List<String> notices = new ArrayList<>();
  private boolean fromFile;
  private long count;

  private RejectCounts(int mostExamples) {
    this.mostExamples = mostExamples;
  }

  static RejectCounts of(List<RejectLine> rejects, int mostExamples) {
    RejectCounts census = new RejectCounts(mostExamples);
    rejects.forEach(census::add);
    return census;
  }

  /**
   * Reads the rejects file that lies beside a sidecar. The folder that the sidecar names is that of
   * the run, which may be another machine's.
   */
  static RejectCounts beside(String sidecar, @Nullable String named, int mostExamples)
      throws IOException {
    RejectCounts census = new RejectCounts(mostExamples);
    if (named != null) {
      census.read(FileStores.folderOf(sidecar) + named.replaceFirst("(?s).*[/\\\\]", ""));
    }
    return census;
  }

  private void read(String path) throws IOException {
    if (!ReportedFiles.exists(path)) {
      notices.add("The rejects are not shown, because there is no " + path + ".");
      return;
    }
    fromFile = true;
    long damaged = 0;
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(FileStores.open(path, 0), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Optional<RejectLine> reject = RejectLine.parse(line);
        reject.ifPresent(this::add);
        damaged += reject.isEmpty() && !line.isBlank() ? 1 : 0;
      }
    }
    if (damaged > 0) {
      notices.add(path + " has " + Wording.count(damaged, "damaged line") + ".");
    }
  }

  /** Half of the room for examples is kept for the first reject of each later cause. */
  private void add(RejectLine reject) {
    count++;
    Cause cause =
        new Cause(
            reject.field(),
            reject.picture(),
            Objects.requireNonNullElse(reject.problem(), UNCLASSIFIED));
    boolean known = causes.containsKey(cause);
    causes.merge(known || causes.size() < MOST_CAUSES ? cause : OTHER, 1L, Long::sum);
    if (examples.size() < (known ? mostExamples / 2 : mostExamples)) {
      examples.add(reject);
    }
  }

  long count() {
    return count;
  }

  Map<Cause, Long> causes() {
    return causes;
  }

  List<RejectLine> examples() {
    return examples;
  }

  List<String> notices() {
    return notices;
  }

  /** The count of rejects for each field's path. */
  Map<String, Long> byField() {
    Map<String, Long> fields = new HashMap<>();
    causes.forEach((cause, rejects) -> fields.merge(cause.field, rejects, Long::sum));
    return fields;
  }

  Optional<Page.Check> check(long rejected) {
    return fromFile
        ? Optional.of(new Page.Check("Rejected = lines of the rejects file", rejected, count))
        : Optional.empty();
  }
}
