package io.zferry.decode;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.Words;
import io.zferry.layout.CodePage;
import io.zferry.layout.Rule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells which table a record belongs to. */
public final class Router {
  public static final int NO_TABLE = RuleMatcher.NONE;

  private final @Nullable RuleMatcher chooser;
  private final Anchor anchor = new Scope(0, null).first();
  private final RecordCursor walk;
  private final int needed;
  private final byte[] padded;

  public Router(List<Rule> routes, CodePage page) {
    chooser =
        routes.isEmpty()
            ? null
            : new RuleMatcher(routes, condition -> new ConditionTest(condition, anchor));
    walk = new RecordCursor(page);
    needed =
        Rule.conditionsOf(routes).mapToInt(condition -> condition.field().end()).max().orElse(0);
    padded = new byte[needed + Words.SLACK];
  }

  public int route(byte[] data, int start, int length) {
    if (chooser == null) {
      return 0;
    }
    if (length < needed) {
      System.arraycopy(data, start, padded, 0, length);
      walk.begin(padded, 0, length);
    } else {
      walk.begin(data, start, length);
    }
    anchor.base = walk.recordStart;
    return chooser.choose(walk);
  }

  /** The reject for the record that {@link #route} has just found no table for. */
  public Reject reject(long number, long offset) {
    int length = walk.recordEnd - walk.recordStart;
    return requireNonNull(chooser)
        .unmatched(walk)
        .reject(walk.data, walk.recordStart, length, number, offset);
  }
}
