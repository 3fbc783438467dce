package io.zferry.run.table;

import io.zferry.error.ZferryException;
import io.zferry.options.ReadOptions;
import io.zferry.run.stats.TableStats;
import io.zferry.schema.TableSchema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * The committed files of one table.
 *
 * @param files at least one file, in input order and in the warehouse's format
 * @param expected the row count and control totals that the staged rows must have
 * @param sizes looks up the files' bytes, where the sender can. Only BigQuery asks
 * @param options the run's options, some of which choose the checks that are made
 */
public record LoadRequest(
    TableTarget table,
    TableSchema schema,
    List<String> files,
    TableStats expected,
    Supplier<Map<String, Long>> sizes,
    ReadOptions options) {
  public LoadRequest(
      TableTarget table, TableSchema schema, List<String> files, TableStats expected) {
    this(
        table,
        schema,
        files,
        expected,
        Map::of,
        Objects.requireNonNullElse(table.checks(), ReadOptions.DEFAULTS));
  }

  /** Refuses staged rows that are not as many as were written. */
  public void reconcileRows(long staged) {
    reconcile("row count", BigDecimal.valueOf(expected.rowsWritten()), BigDecimal.valueOf(staged));
  }

  public void reconcile(String what, BigDecimal written, BigDecimal staged) {
    if (written.compareTo(staged) != 0) {
      throw ZferryException.data(
          String.format(
              Locale.ROOT,
              "Table %s does not reconcile: the %s is %s as decoded, but %s in the warehouse."
                  + " Nothing was published.",
              table.name(),
              what,
              written.toPlainString(),
              staged.toPlainString()));
    }
  }
}
