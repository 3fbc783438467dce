package io.zferry.pli;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.frontend.TokenCursor;
import io.zferry.options.ReadOption;
import java.util.Locale;

/**
 * A word, number, string or sign of PL/I.
 *
 * @param comment what the source says above or beside its line
 */
record PliToken(Kind kind, String text, String source, int line, String comment)
    implements TokenCursor.Word {
  enum Kind {
    /** A keyword, a name or a whole number. */
    WORD,
    STRING,
    SIGN,
    /** Stands for an included member that was not found. Its text is the member's name. */
    MISSING,
    END
  }

  @Override
  public boolean is(String keyword) {
    return (kind == Kind.WORD || kind == Kind.SIGN) && text.equalsIgnoreCase(keyword);
  }

  boolean isNumber() {
    return kind == Kind.WORD && text.chars().allMatch(c -> c >= '0' && c <= '9');
  }

  boolean isName() {
    return kind == Kind.WORD && !Character.isDigit(text.charAt(0));
  }

  String word() {
    return text.toUpperCase(Locale.ROOT);
  }

  ZferryException error(String problem) {
    return error(Message.plain(problem));
  }

  ZferryException error(Message problem) {
    return ZferryException.setup("%s, line %d: %s", source, line, problem);
  }

  ZferryException unexpected(String wanted) {
    if (kind == Kind.MISSING) {
      return error(
          Message.of(
              "there is no member %s to include. Put it beside this file, or name its folder with %s",
              text, ReadOption.COPY_PATH));
    }
    return error(
        "expected "
            + wanted
            + ", but found "
            + (kind == Kind.END ? "the end of the statement" : '"' + text + '"'));
  }
}
