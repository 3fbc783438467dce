package io.zferry.database.sink;

import io.zferry.database.jdbc.SqlTable;
import io.zferry.error.ZferryException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where no catalog tells which characters a column keeps, finds each one that was sent in the table
 * again. That tries the driver and the connection too.
 */
final class ReadBack {
  private static final int FETCH_ROWS = 1000;

  /** For each column, the row in which each character that has not come back was first sent. */
  private final IdentityHashMap<TargetColumn, Map<Integer, Long>> missing = new IdentityHashMap<>();

  void sent(TargetColumn column, String text, long row) {
    int first = column.page().doubtedFrom();
    if (first != TargetPage.NONE && column.kind() == TargetColumn.Kind.TEXT) {
      text.codePoints()
          .filter(character -> character >= first)
          .forEach(
              character ->
                  missing
                      .computeIfAbsent(column, unused -> new LinkedHashMap<>())
                      .putIfAbsent(character, row));
    }
  }

  /** Reads until all have come back, and refuses the table if one never does. */
  void require(Connection connection, SqlTable table) throws SQLException {
    List<TargetColumn> columns =
        missing.keySet().stream().sorted(Comparator.comparing(TargetColumn::name)).toList();
    if (columns.isEmpty()) {
      return;
    }
    try (Statement query = connection.createStatement()) {
      // MySQL's driver holds a whole result in memory, unless it is given this size.
      boolean isMySql = connection.getMetaData().getDriverName().startsWith("MySQL");
      query.setFetchSize(isMySql ? Integer.MIN_VALUE : FETCH_ROWS);
      ResultSet rows =
          query.executeQuery(
              "SELECT " + TargetColumn.list(table, columns) + " FROM " + table.sql());
      while (!missing.isEmpty() && rows.next()) {
        for (int i = 0; i < columns.size(); i++) {
          found(columns.get(i), rows.getString(i + 1));
        }
      }
    }
    for (TargetColumn column : columns) {
      Map<Integer, Long> characters = missing.get(column);
      if (characters != null) {
        Map.Entry<Integer, Long> lost = characters.entrySet().iterator().next();
        throw ZferryException.data(
            String.format(
                Locale.ROOT,
                "%s, row %d: %s did not keep the character U+%04X. The column's or the connection's code page lacks it.",
                table,
                lost.getValue(),
                column,
                lost.getKey()));
      }
    }
  }

  private void found(TargetColumn column, @Nullable String text) {
    Map<Integer, Long> characters = missing.get(column);
    if (characters != null && text != null) {
      text.codePoints().forEach(characters::remove);
      missing.remove(column, Map.of());
    }
  }
}
