package io.zferry.cloud.bigquery;

import com.google.common.collect.Lists;
import io.zferry.run.table.ColumnTotal;
import io.zferry.run.table.FirstRow;
import io.zferry.run.table.LoadRequest;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;

/** Compares the exact totals of a staging table with those of the decoded rows. */
final class BigQueryTotals {
  /** Keeps a query within 1 MB of text, even with the longest names. */
  private static final int TOTALS_PER_QUERY = 200;

  /**
   * BIGNUMERIC has 38 digits on each side of its point. A value with more whole digits than this is
   * moved right by as many, which is exact, so that no number of rows can overflow the sum.
   */
  private static final int SHIFT = 19;

  private BigQueryTotals() {}

  static void reconcile(StagingTable staging, LoadRequest load) {
    List<List<ColumnTotal>> queries =
        ColumnTotal.groups(load).stream()
            .flatMap(group -> Lists.partition(group, TOTALS_PER_QUERY).stream())
            .toList();
    List<FirstRow> results = ConcurrentJobs.map(queries, totals -> query(staging, totals));
    for (int query = 0; query < queries.size(); query++) {
      for (int i = 0; i < queries.get(query).size(); i++) {
        ColumnTotal total = queries.get(query).get(i);
        BigDecimal sum = new BigDecimal(results.get(query).text(i).orElse("0"));
        total.reconcile(load, sum.movePointRight(isShifted(total) ? SHIFT : 0));
      }
    }
  }

  private static FirstRow query(StagingTable staging, List<ColumnTotal> totals) {
    List<List<String>> steps = totals.get(0).steps();
    StringBuilder joins = new StringBuilder();
    for (int i = 0; i < steps.size() - 1; i++) {
      joins.append(" CROSS JOIN UNNEST(" + value(steps, i) + ") AS " + alias(i + 1));
    }
    return staging.aggregate(
        totals.stream().map(BigQueryTotals::sum).collect(Collectors.joining(", ")),
        joins.toString());
  }

  private static boolean isShifted(ColumnTotal total) {
    return total.type().precision() - total.type().scale() > SHIFT;
  }

  private static String sum(ColumnTotal total) {
    List<List<String>> steps = total.steps();
    String factor = isShifted(total) ? " * BIGNUMERIC '1e-" + SHIFT + "'" : "";
    return "SUM(CAST(" + value(steps, steps.size() - 1) + " AS BIGNUMERIC)" + factor + ")";
  }

  private static String value(List<List<String>> steps, int step) {
    return alias(step) + ".`" + String.join("`.`", steps.get(step)) + "`";
  }

  private static String alias(int step) {
    return step == 0 ? StagingTable.ALIAS : "zferry_item" + step;
  }
}
