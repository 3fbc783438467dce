package io.zferry.testkit.bigquery;

import io.zferry.testkit.ApiError;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses SQL that DuckDB would run and BigQuery would not. */
final class Rules {
  private static final Pattern TEXT = Pattern.compile("'(?:\\\\.|[^'\\\\])*+'");
  private static final Pattern ONLY_DUCKDB =
      Pattern.compile(
          "(?i)\\b(ANTI|SEMI) JOIN\\b|::|\\bBY NAME\\b|\\b(INTERSECT|EXCEPT) ALL\\b|\\bUNION (?!ALL|DISTINCT)|^DELETE FROM \\S+ (AS \\w+ )?USING\\b");
  private static final Pattern COMPARED =
      Pattern.compile("\\.`([^`]+)` (?:=|IS (?:NOT )?DISTINCT FROM) ");

  private Rules() {}

  static void check(String sql, List<StoredTable> tables) {
    String code = TEXT.matcher(sql).replaceAll("''");
    Matcher foreign = ONLY_DUCKDB.matcher(code);
    if (foreign.find()) {
      throw refusal("Syntax error: Unexpected " + foreign.group());
    }
    if (code.matches("(?is)(DELETE|UPDATE)\\b(?!.*\\bWHERE\\b).*")) {
      throw refusal("DELETE and UPDATE must have a WHERE clause");
    }
    for (Matcher compared = COMPARED.matcher(code); compared.find(); ) {
      String column = compared.group(1);
      if (tables.stream()
          .flatMap(table -> Field.find(table.fields(), column).stream())
          .anyMatch(Rules::holdsArray)) {
        throw refusal("Equality is not defined for arguments of type ARRAY: " + column);
      }
    }
  }

  private static boolean holdsArray(Field field) {
    return field.isRepeated() || field.members().stream().anyMatch(Rules::holdsArray);
  }

  private static ApiError refusal(String message) {
    return new ApiError(400, "invalidQuery", message);
  }
}
