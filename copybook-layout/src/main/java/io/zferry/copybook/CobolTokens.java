package io.zferry.copybook;

import io.zferry.error.Message;
import io.zferry.frontend.TokenCursor;
import io.zferry.options.ReadOption;
import java.util.List;

/** A cursor over the tokens of a copybook. */
final class CobolTokens extends TokenCursor<CobolToken> {
  CobolTokens(List<CobolToken> tokens) {
    super(tokens, endOf(tokens));
  }

  private static CobolToken endOf(List<CobolToken> tokens) {
    SourcePosition last =
        tokens.isEmpty() ? new SourcePosition("", 1, 1) : tokens.get(tokens.size() - 1).place();
    return new CobolToken(CobolToken.Kind.END, "", last, false);
  }

  boolean acceptKind(CobolToken.Kind kind) {
    boolean found = peek().kind() == kind;
    if (found) {
      take();
    }
    return found;
  }

  boolean atLineStart() {
    return peek(-1).kind() == CobolToken.Kind.END
        || !hasNext()
        || peek(-1).place().line() != peek().place().line();
  }

  /** Whether the next token is a whole word, and no part of a tagged name or a picture. */
  boolean atWhole(String word) {
    return peek().is(word)
        && !peek().glued()
        && !(peek(1).glued() && peek(1).kind() == CobolToken.Kind.WORD);
  }

  SourceError expected(String what) {
    return expected(Message.plain(what));
  }

  SourceError expected(Message what) {
    boolean tag = peek().kind() == CobolToken.Kind.LITERAL || peek().word().startsWith(":");
    Message hint =
        tag
            ? Message.of(". If that is a tag, replace it with %s", ReadOption.REPLACING)
            : Message.EMPTY;
    return peek()
        .place()
        .error(Message.of("expected %s, but found %s%s", what, peek().shown(), hint));
  }
}
