package io.zferry.bqsh.script;

import java.util.ArrayList;
import java.util.List;

/** Splits SQL at each semicolon outside literals, quoted names and comments. */
public final class SqlScript {
  private static final List<String> QUOTES = List.of("'''", "\"\"\"", "'", "\"", "`");

  private SqlScript() {}

  /** The statements with their comments. A part that has only comments is left out. */
  public static List<String> split(String sql) {
    List<String> statements = new ArrayList<>();
    int start = 0;
    boolean hasCode = false;
    for (int at = 0; at <= sql.length(); ) {
      if (at == sql.length() || sql.charAt(at) == ';') {
        if (hasCode) {
          statements.add(sql.substring(start, at).strip());
        }
        hasCode = false;
        start = ++at;
      } else if (sql.startsWith("--", at) || sql.charAt(at) == '#') {
        at = past(sql, "\n", at);
      } else if (sql.startsWith("/*", at)) {
        at = past(sql, "*/", at + 2);
      } else {
        hasCode |= !Character.isWhitespace(sql.charAt(at));
        at = pastToken(sql, at);
      }
    }
    return statements;
  }

  private static int past(String sql, String end, int from) {
    int found = sql.indexOf(end, from);
    return found < 0 ? sql.length() : found + end.length();
  }

  private static int pastToken(String sql, int start) {
    for (String quote : QUOTES) {
      if (sql.startsWith(quote, start)) {
        int at = start + quote.length();
        while (at < sql.length() && !sql.startsWith(quote, at)) {
          at += sql.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(sql.length(), at + quote.length());
      }
    }
    return start + 1;
  }
}
