package io.zferry.copybook;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One way to tell a file's program text from its margins and comments.
 *
 * @param indent how far the whole file stands to the right
 */
record SourceFormat(Left left, Right right, int indent) {
  static final int INDICATOR = 6;
  static final int TEXT_END = 72;
  private static final int TAG_WIDTH = 8;
  private static final int LEAST_TAG_START = 48;
  private static final Pattern ENTRY_START = Pattern.compile(" *\\d\\d? +\\p{L}");
  private static final Pattern NUMBERED_TAG = Pattern.compile("[\\w#@$]{0,4}\\d{4,8}");
  private static final Pattern TOUCHING_TAG = Pattern.compile("\\.\\w{8}|.[0-8]\\d{7}");

  /** What comes before the text. */
  enum Left {
    /** Nothing. */
    FREE,
    /** A line number of any width, or none. */
    NUMBERED,
    /** Six columns and an indicator. A line that starts with a comment mark is a comment. */
    FIXED,
    /** The same, but as for the compiler a mark in the six columns means nothing. */
    STRICT
  }

  /** What comes after it. */
  enum Right {
    OPEN,
    /** A sequence number, or the word that ends most lines, wherever edits have pushed it. */
    TAGGED,
    /** Whatever lies past column 72. */
    CUT
  }

  static boolean isCommentMark(char c) {
    return c == '*' || c == '/';
  }

  List<CobolToken> tokens(String source, List<SourceLine> lines, CobolLexer lexer) {
    String tag = right == Right.TAGGED ? commonTag(lines) : "";
    SourceError lostPeriod = null;
    for (SourceLine whole : lines) {
      int end = end(whole, tag);
      SourceLine line = new SourceLine(whole.number(), whole.text().substring(0, end));
      if (read(source, line, lexer) && !line.text().contains("*>")) {
        String lost = whole.text().substring(end).toUpperCase(Locale.ROOT);
        if (lost.length() > TAG_WIDTH && (lost.contains(" PIC ") || lost.contains(" PICTURE "))) {
          throw overrun(source, line);
        }
        lostPeriod = lostPeriod == null && lost.endsWith(".") ? overrun(source, line) : lostPeriod;
      }
    }
    List<CobolToken> tokens = lexer.finish();
    if (lostPeriod != null && (tokens.isEmpty() || !tokens.get(tokens.size() - 1).endsEntry())) {
      throw lostPeriod;
    }
    return tokens;
  }

  private static SourceError overrun(String source, SourceLine line) {
    return new SourcePosition(source, line.number(), line.text().length() + 1)
        .error("the entry runs past column 72, where fixed format ends");
  }

  /** Hands a line's text to the lexer, and says whether it had any. */
  private boolean read(String source, SourceLine line, CobolLexer lexer) {
    int start = line.textStart(0);
    boolean continues = false;
    if (line.text().startsWith("*>", start)
        || (left == Left.FIXED && markInMargin(line, indent) >= 0)) {
      lexer.comment(line.text().substring(Math.max(start, markInMargin(line, indent))));
      return false;
    }
    if (left == Left.NUMBERED) {
      start = pastNumber(line, start);
    } else if (left != Left.FREE) {
      start = indent + INDICATOR;
      if (isDebugging(source, line, start)) {
        return false;
      }
      continues = line.at(start) == '-';
    }
    start = line.textStart(start);
    // A picture such as ***9.99 may stand on a line of its own.
    boolean picture = lexer.awaitsPicture() && start > indent + INDICATOR + 1;
    if (isCommentMark(line.at(start)) && !picture) {
      lexer.comment(line.text().substring(start));
      return false;
    }
    if (lexer.tokens().isEmpty() && isSetting(line, start)) {
      return false;
    }
    continues |= line.at(start) == '-' && " '\"".indexOf(line.at(start + 1)) >= 0;
    lexer.line(line.number(), line.text(), continues ? start + 1 : start, continues);
    return true;
  }

  /** The index of a comment mark that stands left of the indicator, after any number, or -1. */
  static int markInMargin(SourceLine line, int indent) {
    int at = line.textStart(0);
    while (Character.isDigit(line.at(at))) {
      at++;
    }
    return at < indent + INDICATOR && isCommentMark(line.at(at)) ? at : -1;
  }

  /** Reads the indicator, and refuses a line whose text has strayed into or before it. */
  private boolean isDebugging(String source, SourceLine line, int indicator) {
    char mark = line.at(indicator);
    boolean debugging = (mark == 'D' || mark == 'd') && !Character.isLetter(line.at(indicator + 1));
    boolean strayed =
        Character.isLetterOrDigit(mark)
            && !debugging
            && (left == Left.STRICT || line.textStart(0) < indicator);
    boolean hidden = debugging || mark == '-' || line.text().length() <= indicator;
    if (strayed || (hidden && ENTRY_START.matcher(line.text()).lookingAt())) {
      throw new SourcePosition(source, line.number(), indicator + 1)
          .error("in fixed format column 7 holds a space, *, /, - or D, and text starts after it");
    }
    return debugging;
  }

  /** A line that tells a compiler how to read the file. */
  private static boolean isSetting(SourceLine line, int start) {
    return Stream.of(">>SOURCE", ">> SOURCE", "$SET ", "CBL ", "PROCESS ")
        .anyMatch(word -> line.text().regionMatches(true, start, word, 0, word.length()));
  }

  private static int pastNumber(SourceLine line, int start) {
    int end = start;
    while (Character.isDigit(line.at(end))) {
      end++;
    }
    return end - start > 2 && " */-".indexOf(line.at(end)) >= 0 ? end : start;
  }

  private int end(SourceLine line, String commonTag) {
    int length = line.text().length();
    if (right == Right.CUT) {
      return Math.min(length, indent + TEXT_END);
    }
    if (right == Right.OPEN || length <= LEAST_TAG_START + TAG_WIDTH) {
      return length;
    }
    String word = line.text().substring(line.lastWordStart());
    if (word.length() > TAG_WIDTH) {
      String tail = word.substring(word.length() - TAG_WIDTH - 1);
      return TOUCHING_TAG.matcher(tail).matches() ? length - TAG_WIDTH : length;
    }
    boolean tagged = word.equals(commonTag) || NUMBERED_TAG.matcher(word).matches();
    return tagged ? line.lastWordStart() : length;
  }

  /** The member name or the like that ends most of the lines. */
  private static String commonTag(List<SourceLine> lines) {
    Map<String, Integer> counts = new HashMap<>();
    for (SourceLine line : lines) {
      String word = line.text().substring(line.lastWordStart());
      if (word.chars().allMatch(Character::isLetterOrDigit)
          && !EntryParser.startsClause(word.toUpperCase(Locale.ROOT))
          && counts.merge(word, 1, Integer::sum) > Math.max(1, lines.size() / 2)) {
        return word;
      }
    }
    return "";
  }
}
