package io.zferry.benchmarks.inspection;

import io.zferry.print.Wording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** How often each kind of suggestion was right. */
final class Scores {
  private final Map<String, Score> byKind = new LinkedHashMap<>();

  private static final class Score {
    private int cases;
    private int sure;
    private int sureAndRight;
    private int doubtful;
    private int doubtfulAndRight;
  }

  Scores(List<String> kinds) {
    kinds.forEach(this::of);
  }

  private Score of(String kind) {
    return byKind.computeIfAbsent(kind, unseen -> new Score());
  }

  /** Counts something that there is to find. */
  void expect(String kind) {
    of(kind).cases++;
  }

  void add(String kind, boolean sure, boolean right) {
    Score score = of(kind);
    score.sure += sure ? 1 : 0;
    score.sureAndRight += sure && right ? 1 : 0;
    score.doubtful += sure ? 0 : 1;
    score.doubtfulAndRight += !sure && right ? 1 : 0;
  }

  String table() {
    StringBuilder table =
        new StringBuilder(
            "| Suggestion | To find | Found | Right, where stated | Right, where in doubt |\n|---|---|---|---|---|\n");
    byKind.forEach(
        (kind, score) ->
            table.append(
                String.format(
                    Locale.ROOT,
                    "| %s | %,d | %s | %s | %s |\n",
                    kind,
                    score.cases,
                    Wording.share(
                        score.sureAndRight + score.doubtfulAndRight, Math.max(1, score.cases)),
                    share(score.sureAndRight, score.sure),
                    share(score.doubtfulAndRight, score.doubtful))));
    return table.toString();
  }

  private static String share(int right, int all) {
    return all == 0 ? "" : Wording.number(right) + " of " + Wording.number(all);
  }
}
