package io.zferry.cloud.bigquery;

import io.zferry.error.ZferryException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Refuses SQL that would change data where rows were asked for, before BigQuery runs it. */
public final class ReadOnlySql {
  /** The start of a comment, a text or a quoted name. */
  private static final Pattern OPENING = Pattern.compile("--|#|/\\*|\"{3}|'{3}|[\"'`]");

  private static final Pattern CHANGE =
      Pattern.compile(
          "(?i)\\s*(INSERT|UPDATE|DELETE|MERGE|TRUNCATE|DROP|ALTER|GRANT|REVOKE|LOAD|EXPORT"
              + "|CREATE(?!\\s+(OR\\s+REPLACE\\s+)?TEMP))\\b");

  private ReadOnlySql() {}

  /** Checks every statement. */
  static void require(String sql) {
    statements(sql).forEach(ReadOnlySql::refuseChange);
  }

  /** Checks the statement that gives the rows. Those before it may prepare them. */
  public static void requireAtEnd(String sql) {
    statements(sql).reduce((earlier, later) -> later).ifPresent(ReadOnlySql::refuseChange);
  }

  private static void refuseChange(String statement) {
    Matcher change = CHANGE.matcher(statement);
    if (change.lookingAt()) {
      throw ZferryException.setup(
          "The query must be a single SELECT, and not %s. It was not run.",
          change.group(1).toUpperCase(Locale.ROOT));
    }
  }

  /** The statements, without their comments and what they have in quotation marks. */
  private static Stream<String> statements(String sql) {
    StringBuilder bare = new StringBuilder();
    Matcher opening = OPENING.matcher(sql);
    int at = 0;
    while (at < sql.length() && opening.find(at)) {
      bare.append(sql, at, opening.start()).append(' ');
      String closing =
          switch (opening.group()) {
            case "--", "#" -> "\n";
            case "/*" -> "*/";
            default -> opening.group();
          };
      boolean hasEscapes = closing.equals(opening.group());
      at = opening.end();
      while (at < sql.length() && !sql.startsWith(closing, at)) {
        at += hasEscapes && sql.charAt(at) == '\\' ? 2 : 1;
      }
      at += closing.length();
    }
    bare.append(sql, Math.min(at, sql.length()), sql.length());
    return Stream.of(bare.toString().split(";")).filter(statement -> !statement.isBlank());
  }
}
