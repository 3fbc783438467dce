package io.zferry.copybook;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.frontend.TokenCursor;
import io.zferry.layout.Limits;
import io.zferry.options.ReadOption;
import java.util.Locale;

/**
 * A text word, as COPY REPLACING compares them. Colons and parentheses are words of their own.
 *
 * @param glued whether it follows the token before it with no space
 * @param opening a literal's prefix and quote, such as X'
 */
record CobolToken(Kind kind, String text, SourcePosition place, boolean glued, String opening)
    implements TokenCursor.Word {
  private static final int SHOWN = 40;

  /**
   * Stands for the opening of a literal that has several lines, of which only the first is kept.
   */
  private static final String CONTINUED = "-'";

  CobolToken(Kind kind, String text, SourcePosition place, boolean glued) {
    this(kind, text, place, glued, "");
  }

  enum Kind {
    WORD,
    /** Its text is what stands between the quotes. */
    LITERAL,
    PERIOD,
    /** The {@code ==} around pseudo-text. */
    DELIMITER,
    /** Stands for a COPY member that was not found. Its text is the name. */
    MISSING,
    END
  }

  @Override
  public boolean is(String word) {
    return kind == Kind.WORD && text.equalsIgnoreCase(word);
  }

  /** The word in capitals, or nothing for any other token. */
  String word() {
    return kind == Kind.WORD ? text.toUpperCase(Locale.ROOT) : "";
  }

  boolean endsEntry() {
    return kind == Kind.PERIOD || kind == Kind.END;
  }

  boolean isInteger() {
    return kind == Kind.WORD && text.chars().allMatch(c -> c >= '0' && c <= '9');
  }

  CobolToken withText(String other) {
    if (other.length() > Limits.NAME_CHARACTERS) {
      throw place.error("a word may have at most " + Limits.NAME_CHARACTERS + " characters");
    }
    return new CobolToken(kind, other, place, glued);
  }

  SourceError missingMember() {
    return place.error(
        Message.of(
            "COPY %s: there is no such member. Put it beside the copybook, or name its folder with %s",
            text, ReadOption.COPY_PATH));
  }

  /** A literal that goes on in another line. */
  CobolToken continued() {
    return new CobolToken(kind, text, place, glued, CONTINUED);
  }

  /** The token as a message shows it. */
  Message shown() {
    if (kind == Kind.END) {
      return Message.plain("the end of the copybook");
    }
    String quoted = '"' + (text.length() > SHOWN ? text.substring(0, SHOWN) + "..." : text) + '"';
    return text.indexOf('\uFFFD') < 0
        ? Message.plain(quoted)
        : Message.of(
            "%s (not valid text: set the file's code page with %s)",
            quoted, ReadOption.COPYBOOK_ENCODING);
  }

  static void checkCount(long count, SourcePosition place) {
    if (count > Limits.COPYBOOK_WORDS) {
      throw ZferryException.setup(
          place.source() + ": a copybook may have at most " + Limits.COPYBOOK_WORDS + " words");
    }
  }
}
