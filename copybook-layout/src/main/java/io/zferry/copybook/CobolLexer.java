package io.zferry.copybook;

import io.zferry.layout.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Cuts program text into tokens, a line at a time. */
final class CobolLexer {
  private static final String SINGLE_QUOTES = "'\u2018\u2019";
  private static final String DOUBLE_QUOTES = "\"\u201C\u201D\u201E";
  private static final String PUNCTUATION = "():";
  private static final Set<String> LITERAL_PREFIXES =
      Set.of("X", "Z", "N", "NX", "G", "GX", "U", "UX", "B", "H");

  private final String source;
  private final List<CobolToken> tokens = new ArrayList<>();
  private final Comments comments = new Comments();
  private String text = "";
  private int line;
  private int at;
  private boolean inLiteral;

  CobolLexer(String source) {
    this.source = source;
  }

  /** Reads {@code code} from the index {@code from} on. */
  void line(int number, String code, int from, boolean continues) {
    text = code;
    line = number;
    at = from;
    skipSpaces();
    if (at >= text.length()) {
      return;
    }
    if (continues && !tokens.isEmpty()) {
      resume();
    } else {
      refuseOpenLiteral();
    }
    while (skipSpaces() && !text.startsWith("*>", at)) {
      token(at > from && text.charAt(at - 1) != ' ');
    }
    comments.add(text.substring(Math.min(at, text.length())));
    comments.giveTo(number);
  }

  /** Takes a line that is all comment. */
  void comment(String comment) {
    comments.add(comment);
  }

  /** The tokens so far. */
  List<CobolToken> tokens() {
    return tokens;
  }

  boolean awaitsPicture() {
    int clause = tokens.size() - (!tokens.isEmpty() && last().is("IS") ? 2 : 1);
    return clause >= 0 && (tokens.get(clause).is("PIC") || tokens.get(clause).is("PICTURE"));
  }

  List<CobolToken> finish() {
    refuseOpenLiteral();
    return tokens;
  }

  private void refuseOpenLiteral() {
    if (inLiteral) {
      throw last().place().error("this literal has no closing quote");
    }
  }

  private CobolToken last() {
    return tokens.get(tokens.size() - 1);
  }

  private boolean skipSpaces() {
    while (at < text.length() && text.charAt(at) == ' ') {
      at++;
    }
    return at < text.length();
  }

  /** A continued literal resumes after a quote, and a continued word joins with no space. */
  private void resume() {
    CobolToken before = last();
    if (before.kind() == CobolToken.Kind.LITERAL && isQuote(at)) {
      // The line before ended between the two quotes that stand for one.
      at += !inLiteral && isQuote(at + 1) ? 1 : 0;
      literal();
      tokens.set(tokens.size() - 1, before.continued());
      return;
    }
    refuseOpenLiteral();
    int end = wordEnd(at);
    if (before.kind() != CobolToken.Kind.LITERAL && before.kind() != CobolToken.Kind.DELIMITER) {
      String rest = text.substring(at, end);
      if (before.kind() == CobolToken.Kind.WORD && !PUNCTUATION.contains(before.text())) {
        tokens.set(tokens.size() - 1, before.withText(before.text() + rest));
        at = end;
      } else if (before.kind() == CobolToken.Kind.PERIOD && end > at) {
        tokens.set(
            tokens.size() - 1,
            new CobolToken(CobolToken.Kind.WORD, "." + rest, before.place(), true));
        at = end;
      } else if (!text.startsWith("*>", at)) {
        token(true);
      }
    }
  }

  private void token(boolean glued) {
    SourcePosition place = new SourcePosition(source, line, at + 1, comments);
    CobolToken.checkCount(tokens.size(), place);
    int end = wordEnd(at);
    String word = text.substring(at, end);
    if (isQuote(end) && (end == at || LITERAL_PREFIXES.contains(word.toUpperCase(Locale.ROOT)))) {
      at = end;
      String quote = isOneOf(SINGLE_QUOTES, at) ? "'" : "\"";
      tokens.add(
          new CobolToken(
              CobolToken.Kind.LITERAL,
              literal(),
              place,
              glued,
              word.toUpperCase(Locale.ROOT) + quote));
    } else if (end > at) {
      at = end;
      tokens.add(new CobolToken(CobolToken.Kind.WORD, "", place, glued).withText(word));
    } else if (text.startsWith("==", at)) {
      at += 2;
      tokens.add(new CobolToken(CobolToken.Kind.DELIMITER, "==", place, glued));
    } else {
      char c = text.charAt(at++);
      if (c != ',' && c != ';') {
        CobolToken.Kind kind = c == '.' ? CobolToken.Kind.PERIOD : CobolToken.Kind.WORD;
        tokens.add(new CobolToken(kind, String.valueOf(c), place, glued));
      }
    }
  }

  private int wordEnd(int from) {
    int end = from;
    int limit = Math.min(text.length(), from + Limits.NAME_CHARACTERS + 1);
    while (end < limit && !endsWord(end)) {
      end++;
    }
    return end;
  }

  /** A period or comma separates only before a space. Elsewhere it is part of a picture. */
  private boolean endsWord(int index) {
    char c = text.charAt(index);
    if (c == '.' || c == ',') {
      int next = index + 1;
      return next == text.length()
          || text.charAt(next) == ' '
          || text.startsWith("==", next)
          || text.startsWith("*>", next)
          || (c == ',' && isQuote(next));
    }
    return c == ' '
        || c == ';'
        || PUNCTUATION.indexOf(c) >= 0
        || isQuote(index)
        || text.startsWith("==", index)
        || text.startsWith("*>", index);
  }

  private boolean isQuote(int index) {
    return isOneOf(SINGLE_QUOTES, index) || isOneOf(DOUBLE_QUOTES, index);
  }

  private boolean isOneOf(String characters, int index) {
    return index < text.length() && characters.indexOf(text.charAt(index)) >= 0;
  }

  /** Curly quotes close a literal only where no straight one can: 'O’HARA' is one literal. */
  private String literal() {
    String family = isOneOf(SINGLE_QUOTES, at) ? SINGLE_QUOTES : DOUBLE_QUOTES;
    char straight = family.charAt(0);
    boolean plain = text.charAt(at) == straight && text.indexOf(straight, at + 1) >= 0;
    String closers = plain ? String.valueOf(straight) : family;
    int start = ++at;
    while (at < text.length() && (!isOneOf(closers, at) || isOneOf(closers, at + 1))) {
      at += isOneOf(closers, at) ? 2 : 1;
    }
    inLiteral = at >= text.length();
    return inLiteral ? text.substring(start) : text.substring(start, at++);
  }
}
