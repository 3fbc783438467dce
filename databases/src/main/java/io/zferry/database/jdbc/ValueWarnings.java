package io.zferry.database.jdbc;

import io.zferry.error.ZferryException;
import java.sql.DataTruncation;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A driver's warnings that a value was cut, replaced or could not be converted. jt400 gives 0 or
 * NULL for bad decimal data, and only such a warning says so.
 */
public final class ValueWarnings {
  /** Data exceptions, truncation, and Db2's substitute characters and failed conversions. */
  private static final Pattern STATES = Pattern.compile("22...|01(004|517|519|520|547|564|565)");

  /** MariaDB's and MySQL's: out of range, cut, incorrect value, division by zero, bad character. */
  private static final Set<Integer> MYSQL_CODES =
      Set.of(1048, 1260, 1263, 1264, 1265, 1292, 1300, 1301, 1365, 1366, 1406, 1411, 1441, 1977);

  private ValueWarnings() {}

  /** The first warning about a result's row. DuckDB's driver has none, and refuses the question. */
  public static @Nullable SQLWarning of(ResultSet result) throws SQLException {
    try {
      return result.getWarnings();
    } catch (SQLFeatureNotSupportedException none) {
      return null;
    }
  }

  /** Those of a chain of warnings that are about values. */
  public static List<SQLWarning> among(@Nullable SQLWarning first, SqlDialect dialect) {
    List<SQLWarning> found = new ArrayList<>();
    for (SQLWarning each = first; each != null; each = each.getNextWarning()) {
      if (each instanceof DataTruncation
          || STATES.matcher(String.valueOf(each.getSQLState())).matches()
          || dialect == SqlDialect.MYSQL && MYSQL_CODES.contains(each.getErrorCode())) {
        found.add(each);
      }
    }
    return found;
  }

  /** The column that a warning is about, from 1, or 0 if it does not say. */
  public static int column(SQLWarning warning) {
    return warning instanceof DataTruncation cut ? Math.max(0, cut.getIndex()) : 0;
  }

  /** Stops at a warning about a value. {@code names} are those of the statement's columns. */
  public static void require(
      @Nullable SQLWarning first, SqlDialect dialect, String table, List<String> names) {
    if (first == null) {
      return;
    }
    for (SQLWarning warning : among(first, dialect)) {
      int column = column(warning);
      throw ZferryException.data(
          "The database warned that it changed or could not read a value of %s%s: %s",
          column > 0 && column <= names.size() ? "column " + names.get(column - 1) + " in " : "",
          table,
          String.valueOf(warning.getMessage()));
    }
  }
}
