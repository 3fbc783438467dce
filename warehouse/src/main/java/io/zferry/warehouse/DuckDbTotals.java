package io.zferry.warehouse;

import static io.zferry.warehouse.DuckDbSession.literal;

import io.zferry.run.table.ColumnTotal;
import io.zferry.run.table.LoadRequest;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** Compares the count and the exact totals of rows in DuckDB with those that were written. */
final class DuckDbTotals {
  /** Long decimals are summed in parts of so many rows, which keeps each sum within 38 digits. */
  private static final int PART_ROWS = 100_000;

  private static final int PART_DIGITS = 5;

  private DuckDbTotals() {}

  /** Returns the relation's count of rows. */
  static long reconcile(DuckDbSession session, String relation, LoadRequest load)
      throws SQLException {
    long rows = session.number("SELECT count(*) FROM " + relation);
    load.reconcileRows(rows);
    for (List<ColumnTotal> totals : ColumnTotal.groups(load)) {
      List<List<String>> parts = session.rows(query(relation, totals));
      for (int i = 0; i < totals.size(); i++) {
        ColumnTotal total = totals.get(i);
        BigDecimal sum = BigDecimal.ZERO;
        for (List<String> part : parts) {
          sum = sum.add(new BigDecimal(part.get(i)));
        }
        total.reconcile(load, sum.movePointLeft(isUnscaled(total) ? total.type().scale() : 0));
      }
    }
    return rows;
  }

  private static String query(String relation, List<ColumnTotal> totals) {
    List<List<String>> steps = totals.get(0).steps();
    String from = relation;
    for (int i = 0; i < steps.size() - 1; i++) {
      from = "(SELECT unnest(" + value(steps, i) + ") AS item FROM " + from + ")";
    }
    if (totals.stream().anyMatch(total -> total.type().precision() > ColumnType.LONG_DIGITS)) {
      from =
          "(SELECT *, row_number() OVER () // "
              + PART_ROWS
              + " AS \"zferry part\" FROM "
              + from
              + ") GROUP BY \"zferry part\"";
    }
    return totals.stream()
        .map(DuckDbTotals::sum)
        .collect(Collectors.joining(", ", "SELECT ", " FROM " + from));
  }

  /** The longest are summed without their point, as unbounded integers. That is much slower. */
  private static boolean isUnscaled(ColumnTotal total) {
    return total.type().precision() + PART_DIGITS > ColumnType.MAX_PRECISION;
  }

  private static String sum(ColumnTotal total) {
    List<List<String>> steps = total.steps();
    String value = value(steps, steps.size() - 1);
    // The table's column may have more decimal places than the data's.
    String own = value + "::" + total.type().label();
    String term = isUnscaled(total) ? "replace(" + own + "::VARCHAR, '.', '')::BIGNUM" : value;
    return "coalesce(sum(" + term + ")::VARCHAR, '0')";
  }

  /** The first step starts at a column of the row, and each later one at an item of a list. */
  private static String value(List<List<String>> steps, int step) {
    List<String> names = steps.get(step);
    return names.stream()
        .skip(step == 0 ? 1 : 0)
        .map(name -> "[" + literal(name) + "]")
        .collect(Collectors.joining("", step == 0 ? SqlNames.quoted(names.get(0)) : "item", ""));
  }
}
