package io.zferry.warehouse;

import io.zferry.run.table.QueryResults;
import io.zferry.run.table.QueryValue;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBResultSetMetaData;
import org.duckdb.DuckDBStruct;
import org.duckdb.StatementReturnType;
import org.jspecify.annotations.Nullable;

/** Runs a user's SQL, and turns what JDBC gives into values. */
final class DuckDbResults {
  private static final Pattern TIMESTAMP = Pattern.compile("TIMESTAMP(_\\w+)?");
  private static final Pattern NESTED_TIMESTAMP =
      Pattern.compile("\\bTIMESTAMP(_\\w+)?(?=[,)\\[])");
  private static final Pattern UNNAMED_STRUCT = Pattern.compile("STRUCT\\(\\w+[,()\\[]");

  /** SQL that may list the tables, and would show the one that keeps its own result. */
  private static final Pattern CATALOG =
      Pattern.compile("(?i)\\b(show|pragma|describe\\W*$|duckdb_|sqlite_|pg_|information_schema)");

  private static final int PAGE_ROWS = 20_480;

  private DuckDbResults() {}

  static void stream(DuckDbSession session, String sql, QueryResults out) throws SQLException {
    try (PreparedStatement statement = session.prepare(sql)) {
      DuckDBResultSetMetaData columns = (DuckDBResultSetMetaData) statement.getMetaData();
      if (columns.getReturnType() != StatementReturnType.QUERY_RESULT) {
        statement.execute();
        return;
      }
      List<String> names = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        names.add(columns.getColumnLabel(i));
      }
      try (PreparedStatement keep = intoTemporaryTable(session, sql, columns)) {
        if (keep == null) {
          try (ResultSet result = statement.executeQuery()) {
            out.columns(names);
            rows(result, out);
          }
        } else {
          keep.execute();
          out.columns(names);
          pages(session, out);
        }
      }
    }
  }

  /** Runs a query whose result is small enough to hold. */
  static void small(DuckDbSession session, String sql, QueryResults out) throws SQLException {
    try (PreparedStatement statement = session.prepare(sql);
        ResultSet result = statement.executeQuery()) {
      rows(result, out);
    }
  }

  /**
   * The driver's own streaming takes an error for the end of the result, so a large result is kept
   * in a table, which can spill to disk. Returns null for SQL that a table cannot be made from.
   */
  private static @Nullable PreparedStatement intoTemporaryTable(
      DuckDbSession session, String sql, ResultSetMetaData columns) throws SQLException {
    if (CATALOG.matcher(sql).find()) {
      return null;
    }
    StringJoiner select = new StringJoiner(", ", "CREATE TEMP TABLE zferry_result AS SELECT ", "");
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      if (UNNAMED_STRUCT.matcher(columns.getColumnTypeName(i)).find()) {
        return null;
      }
      // The driver passes a nested timestamp through the JVM's zone, unless it has one of its own.
      Matcher nested = NESTED_TIMESTAMP.matcher(columns.getColumnTypeName(i));
      String cast = nested.find() ? "::" + nested.replaceAll("TIMESTAMPTZ") : "";
      select.add("(#" + i + ")" + cast + " AS c" + i);
    }
    try {
      return session.prepare(select + " FROM query(" + DuckDbSession.literal(sql) + ")");
    } catch (SQLException notOneSelect) {
      return null;
    }
  }

  private static void pages(DuckDbSession session, QueryResults out) throws SQLException {
    long first = session.number("SELECT coalesce(min(rowid), 0) FROM zferry_result");
    long end = first + session.number("SELECT count(*) FROM zferry_result");
    for (long row = first; row < end; row += PAGE_ROWS) {
      String range = "rowid >= " + row + " AND rowid < " + (row + PAGE_ROWS);
      try (PreparedStatement page = session.prepare("FROM zferry_result WHERE " + range);
          ResultSet result = page.executeQuery()) {
        rows(result, out);
      }
    }
  }

  private static void rows(ResultSet result, QueryResults out) throws SQLException {
    int count = result.getMetaData().getColumnCount();
    BitSet timestamps = new BitSet();
    for (int i = 1; i <= count; i++) {
      timestamps.set(i, TIMESTAMP.matcher(result.getMetaData().getColumnTypeName(i)).matches());
    }
    while (result.next()) {
      List<QueryValue> row = new ArrayList<>(count);
      for (int i = 1; i <= count; i++) {
        row.add(
            value(
                timestamps.get(i)
                    ? result.getObject(i, LocalDateTime.class)
                    : result.getObject(i)));
      }
      out.row(row);
    }
  }

  private static QueryValue value(@Nullable Object cell) throws SQLException {
    if (cell == null) {
      return QueryValue.NULL;
    } else if (cell instanceof BigDecimal decimal) {
      return QueryValue.of(decimal);
    } else if (cell instanceof Double || cell instanceof Float) {
      return QueryValue.of(Double.parseDouble(cell.toString()));
    } else if (cell instanceof Number integer) {
      return new QueryValue.Numeric(integer.toString());
    } else if (cell instanceof Boolean bool) {
      return new QueryValue.Bool(bool);
    } else if (cell instanceof LocalDateTime time) {
      return QueryValue.of(time);
    } else if (cell instanceof OffsetDateTime instant) {
      return QueryValue.of(LocalDateTime.ofInstant(instant.toInstant(), ZoneOffset.UTC));
    } else if (cell instanceof Blob blob) {
      return QueryValue.of(
          blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length()));
    } else if (cell instanceof Array array) {
      return new QueryValue.Items(values(Arrays.asList((Object[]) array.getArray())));
    } else if (cell instanceof DuckDBStruct struct) {
      Map<String, Object> members = struct.getMap();
      List<QueryValue> values = values(Arrays.asList(struct.getAttributes()));
      // The members of a row such as (1, 2) have no names.
      return members.size() == values.size() ? value(members) : new QueryValue.Items(values);
    } else if (cell instanceof Map<?, ?> map) {
      List<String> names = map.keySet().stream().map(String::valueOf).toList();
      return new QueryValue.Members(names, values(map.values()));
    }
    return new QueryValue.Text(cell.toString());
  }

  private static List<QueryValue> values(Collection<?> cells) throws SQLException {
    List<QueryValue> values = new ArrayList<>(cells.size());
    for (Object cell : cells) {
      values.add(value(cell));
    }
    return values;
  }
}
