package io.zferry.db2;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.frontend.TokenCursor;

/** A word, quoted name, literal or sign of a utility statement or of SQL. */
record SqlToken(Kind kind, String text, String source, int line) implements TokenCursor.Word {
  enum Kind {
    /** A keyword, name or number, in upper case. */
    WORD,
    QUOTED,
    TEXT,
    HEX,
    SIGN,
    END
  }

  @Override
  public boolean is(String keyword) {
    return (kind == Kind.WORD || kind == Kind.SIGN) && text.equals(keyword);
  }

  boolean isNumber() {
    return kind == Kind.WORD && text.chars().allMatch(c -> c >= '0' && c <= '9');
  }

  ZferryException error(String problem) {
    return error(Message.plain(problem));
  }

  ZferryException error(Message problem) {
    return ZferryException.setup("%s, line %d: %s", source, line, problem);
  }

  ZferryException unexpected(String wanted) {
    return error("expected " + wanted + ", but found " + (kind == Kind.END ? "the end" : text));
  }
}
