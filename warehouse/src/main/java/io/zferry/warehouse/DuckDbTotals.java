package io.zferry.warehouse;

import static io.zferry.warehouse.DuckDbSession.literal;

import io.zferry.run.stats.TableStats.ColumnStats;
import io.zferry.run.table.LoadRequest;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Compares the count and the exact totals of rows in DuckDB with those that were written. */
final class DuckDbTotals {
  /** Long decimals are summed in parts of so many rows, which keeps each sum within 38 digits. */
  private static final int PART_ROWS = 100_000;

  private static final int PART_DIGITS = 5;

  private record Total(String name, String value, ColumnType type, BigDecimal expected) {
    /** The longest are summed without their point, as unbounded integers. That is much slower. */
    boolean isUnscaled() {
      return type.precision() + PART_DIGITS > ColumnType.MAX_PRECISION;
    }

    String sum() {
      String term = isUnscaled() ? "replace(" + value + "::VARCHAR, '.', '')::BIGNUM" : value;
      return "coalesce(sum(" + term + ")::VARCHAR, '0')";
    }

    BigDecimal read(String sum) {
      return new BigDecimal(sum).movePointLeft(isUnscaled() ? type.scale() : 0);
    }
  }

  private final DuckDbSession session;
  private final LoadRequest delivery;
  private final Map<String, BigDecimal> expected = new HashMap<>();

  private DuckDbTotals(DuckDbSession session, LoadRequest delivery) {
    this.session = session;
    this.delivery = delivery;
    for (ColumnStats column : delivery.expected().columns()) {
      if (column.total() != null) {
        expected.put(column.name(), column.total());
      }
    }
  }

  /** Returns the relation's count of rows. */
  static long reconcile(DuckDbSession session, String relation, LoadRequest delivery)
      throws SQLException {
    long rows = session.number("SELECT count(*) FROM " + relation);
    delivery.reconcileRows(rows);
    new DuckDbTotals(session, delivery)
        .compare(relation, delivery.schema().columns(), "", SqlNames::quoted);
    return rows;
  }

  /** {@code sql} gives the expression for a column's name. */
  private void compare(
      String relation, List<ColumnSpec> columns, String prefix, UnaryOperator<String> sql)
      throws SQLException {
    List<Total> totals = totals(relation, columns, prefix, sql);
    if (totals.isEmpty()) {
      return;
    }
    String from = relation;
    if (totals.stream().anyMatch(total -> total.type.precision() > ColumnType.LONG_DIGITS)) {
      from =
          "(SELECT *, row_number() OVER () // "
              + PART_ROWS
              + " AS \"zferry part\" FROM "
              + relation
              + ") GROUP BY \"zferry part\"";
    }
    List<List<String>> parts =
        session.rows(
            totals.stream()
                .map(Total::sum)
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + from)));
    for (int i = 0; i < totals.size(); i++) {
      Total total = totals.get(i);
      BigDecimal sum = BigDecimal.ZERO;
      for (List<String> part : parts) {
        sum = sum.add(total.read(part.get(i)));
      }
      delivery.reconcile("total of " + total.name, total.expected, sum);
    }
  }

  /** The exact numbers that lie in no list. Each list is compared, as a relation of its items. */
  private List<Total> totals(
      String relation, List<ColumnSpec> columns, String prefix, UnaryOperator<String> sql)
      throws SQLException {
    List<Total> totals = new ArrayList<>();
    for (ColumnSpec column : columns) {
      String name = prefix + column.name();
      String value = sql.apply(column.name());
      ColumnType type = column.type();
      BigDecimal total = expected.get(name);
      if (type.kind() == ColumnType.Kind.STRUCT) {
        totals.addAll(totals(relation, type.fields(), name + ".", memberOf(value)));
      } else if (type.kind() == ColumnType.Kind.LIST) {
        String items = "(SELECT unnest(" + value + ") AS item FROM " + relation + ")";
        compare(items, type.fields(), name + ".", memberOf("item"));
      } else if (type.isExactNumber() && total != null) {
        totals.add(new Total(name, value, type, total));
      }
    }
    return totals;
  }

  private static UnaryOperator<String> memberOf(String struct) {
    return name -> struct + "[" + literal(name) + "]";
  }
}
