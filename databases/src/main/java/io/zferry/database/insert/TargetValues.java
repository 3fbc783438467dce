package io.zferry.database.insert;

import static io.zferry.error.OptionRef.option;

import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.ValueWarnings;
import io.zferry.database.sink.TargetDatabase;
import io.zferry.error.ZferryException;
import io.zferry.run.table.QueryValue;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;

/** Reads single values, such as a highest key, from the database that will get the rows. */
final class TargetValues {
  private TargetValues() {}

  static QueryValue read(TargetDatabase target, String name, String sql) throws SQLException {
    SqlDialect dialect = target.dialect();
    try (Statement statement = target.connection().createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      if (result.getMetaData().getColumnCount() == 1 && result.next()) {
        QueryValue value = value(result, name);
        ValueWarnings.require(
            ValueWarnings.of(result), dialect, "the query for " + name, List.of());
        if (!result.next()) {
          return value;
        }
      }
      throw ZferryException.setup(
          "The query of %s must return one row of one column.", option("value", name));
    }
  }

  private static QueryValue value(ResultSet result, String name) throws SQLException {
    String text = result.getString(1);
    // NULL plus a row's number is NULL, so every key would be.
    if (text == null) {
      throw ZferryException.setup(
          "%s is NULL, as the MAX of an empty table is. Supply a default, as in COALESCE(MAX(ID), 0).",
          option("value", name));
    }
    return switch (result.getMetaData().getColumnType(1)) {
      case Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.DECIMAL,
          Types.NUMERIC,
          Types.REAL,
          Types.FLOAT,
          Types.DOUBLE ->
          QueryValue.of(new BigDecimal(text));
      default -> new QueryValue.Text(text);
    };
  }
}
