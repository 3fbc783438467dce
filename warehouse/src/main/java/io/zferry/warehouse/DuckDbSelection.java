package io.zferry.warehouse;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.run.table.QueryJson;
import io.zferry.run.table.QueryResults;
import io.zferry.run.table.QueryValue;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.regex.Pattern;

/** Gives a session a selection's files and values, and runs its query. */
final class DuckDbSelection {
  private static final Pattern OWN_CSV_READER = Pattern.compile("(?i)\"name\": \"READ_CSV");

  private DuckDbSelection() {}

  static void run(DuckDbSession session, Selection selection, QueryResults out)
      throws SQLException {
    try {
      for (CsvTable file : selection.files()) {
        DuckDbCsv.load(session, file);
      }
    } catch (IOException failed) {
      throw FileStores.failure(failed);
    }
    for (Map.Entry<String, QueryValue> value : selection.values().entrySet()) {
      bind(session, value.getKey(), value.getValue());
    }
    if (OWN_CSV_READER.matcher(plan(session, selection.sql())).find()) {
      throw ZferryException.setup(
          "DuckDB's own CSV reader turns money into floating point. Name the file with %s, and select from NAME.",
          option("csv", "NAME=FILE"));
    }
    DuckDbResults.stream(session, selection.sql(), out);
  }

  // The driver runs all but the last of several statements as it prepares them. query() takes one.
  private static String plan(DuckDbSession session, String sql) throws SQLException {
    try {
      return session
          .rows("EXPLAIN (FORMAT json) FROM query(" + DuckDbSession.literal(sql) + ")")
          .get(0)
          .get(1);
    } catch (SQLException wrong) {
      // The line that the message points into is not the user's.
      throw new SQLException(
          String.valueOf(wrong.getMessage()).replaceFirst("(?s)\nLINE \\d+: .*", ""), wrong);
    }
  }

  // A misspelt macro is an error, where a misspelt variable would be NULL.
  private static void bind(DuckDbSession session, String name, QueryValue value)
      throws SQLException {
    String type = "VARCHAR";
    if (value instanceof QueryValue.Numeric numeric) {
      BigDecimal number = new BigDecimal(numeric.digits());
      type =
          number.scale() > 0
              ? "DECIMAL(38, " + number.scale() + ")"
              : number.precision() > 18 ? "DECIMAL(38)" : "BIGINT";
    }
    try (PreparedStatement set =
        session.prepare("SET VARIABLE " + SqlNames.quoted(name) + " = CAST(? AS " + type + ")")) {
      set.setString(1, value instanceof QueryValue.Text text ? text.text() : QueryJson.of(value));
      set.execute();
    }
    session.execute(
        "CREATE TEMP MACRO "
            + SqlNames.quoted(name)
            + "() AS getvariable("
            + DuckDbSession.literal(name)
            + ")");
  }
}
