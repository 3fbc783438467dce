package io.zferry.pli;

import io.zferry.frontend.TokenCursor;
import java.util.ArrayList;
import java.util.List;

/** A cursor over the tokens of one statement. */
final class PliTokens extends TokenCursor<PliToken> {
  PliTokens(List<PliToken> tokens, PliToken last) {
    super(tokens, new PliToken(PliToken.Kind.END, "", last.source(), last.line(), ""));
  }

  void require(String sign) {
    if (!accept(sign)) {
      throw peek().unexpected(sign);
    }
  }

  /** Takes what stands between the next parenthesis and its partner, if one follows. */
  List<PliToken> parenthesized() {
    if (!accept("(")) {
      return List.of();
    }
    int start = position();
    for (int depth = 1; depth > 1 || !peek().is(")"); ) {
      if (!hasNext()) {
        throw peek().unexpected(")");
      }
      PliToken token = take();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    }
    List<PliToken> inside = since(start);
    take();
    return inside;
  }

  /** Cuts tokens at a sign that stands in no parentheses. */
  static List<List<PliToken>> split(List<PliToken> tokens, String sign) {
    List<List<PliToken>> parts = new ArrayList<>();
    int start = 0;
    int depth = 0;
    for (int at = 0; at < tokens.size(); at++) {
      depth += tokens.get(at).is("(") ? 1 : tokens.get(at).is(")") ? -1 : 0;
      if (depth == 0 && tokens.get(at).is(sign)) {
        parts.add(tokens.subList(start, at));
        start = at + 1;
      }
    }
    parts.add(tokens.subList(start, tokens.size()));
    return parts;
  }
}
