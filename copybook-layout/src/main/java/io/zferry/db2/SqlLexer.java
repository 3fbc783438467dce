package io.zferry.db2;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Cuts card images into tokens. It refuses no character, since a DCLGEN member holds its SQL among
 * COBOL, PL/I or C.
 */
final class SqlLexer {
  /**
   * A sequence number stands in columns 73 to 80, or wherever an edit of its line has pushed it.
   */
  private static final Pattern NUMBERED_CARD =
      Pattern.compile("(.{72})\\w{3}\\d{5}|(.{47,}\\s)\\d{8}");

  private static final Pattern NUMBERED_COBOL = Pattern.compile("^\\d{6}(?=[ *])");
  private static final Pattern COBOL_COMMENT = Pattern.compile("^ {6}\\*(?! *(\\)|$))");

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<skip>[\\s\\p{Z}\\p{C}]++|--[^\n]*+|/\\*(?s:.*?)(?:\\*/|\\z))"
              + "|[xX]'(?<hex>\\p{XDigit}*+)'"
              + "|'(?<text>[^'\n]*+(?:''[^'\n]*+)*+)'"
              + "|\"(?<quoted>[^\"]{0,300}+(?:\"\"[^\"]{0,300}+)*+)\""
              + "|(?<word>[\\p{L}\\p{N}_$#@]++)|(?s:.)");

  private SqlLexer() {}

  /** The first {@code most} tokens, and then an end mark. */
  static List<SqlToken> tokens(String source, String written, int most) {
    String text =
        written
            .replace("\uFEFF", "")
            .lines()
            .map(SqlLexer::statementArea)
            .collect(Collectors.joining("\n"));
    List<SqlToken> tokens = new ArrayList<>();
    int line = 1;
    for (Matcher found = TOKEN.matcher(text); tokens.size() < most && found.find(); ) {
      if (found.start("skip") < 0) {
        tokens.add(token(found, source, line));
      }
      line += (int) found.group().chars().filter(c -> c == '\n').count();
    }
    tokens.add(new SqlToken(SqlToken.Kind.END, "", source, line));
    return tokens;
  }

  private static String statementArea(String line) {
    Matcher numbered = NUMBERED_CARD.matcher(line.stripTrailing());
    String card = numbered.matches() ? numbered.replaceFirst("$1$2") : line;
    String bare = NUMBERED_COBOL.matcher(card).replaceFirst("      ");
    return COBOL_COMMENT.matcher(bare).find() ? "" : bare.stripTrailing();
  }

  private static SqlToken token(Matcher found, String source, int line) {
    if (found.group("hex") != null) {
      return new SqlToken(SqlToken.Kind.HEX, found.group("hex"), source, line);
    }
    if (found.group("text") != null) {
      return new SqlToken(SqlToken.Kind.TEXT, found.group("text").replace("''", "'"), source, line);
    }
    if (found.group("quoted") != null) {
      // UNLOAD pads a name with blanks, and goes on in column 1 where a long one fills its card.
      String name = found.group("quoted").replace("\n", "").replace("\"\"", "\"").stripTrailing();
      return new SqlToken(SqlToken.Kind.QUOTED, name, source, line);
    }
    SqlToken.Kind kind = found.group("word") == null ? SqlToken.Kind.SIGN : SqlToken.Kind.WORD;
    return new SqlToken(kind, found.group().toUpperCase(Locale.ROOT), source, line);
  }
}
