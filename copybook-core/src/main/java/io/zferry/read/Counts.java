package io.zferry.read;

import io.zferry.decode.Reject;
import io.zferry.shape.Shaped;
import io.zferry.stats.StatsCollector;
import io.zferry.stats.TableTotals;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where some consecutive records went.
 *
 * @param records all of them, headers and trailers included
 * @param controls the headers and trailers
 * @param firstReject the first reject, numbered from the first of these records
 * @param tables the totals of each table, or none where another range reports them
 * @param figures what the header and trailer state, by the index of the layout's check
 * @param sums the sums of the data that those checks are about, by the same index
 * @param undecoded by overlay, the NULLs that stand for bytes that did not decode
 */
public record Counts(
    long records,
    long controls,
    long rejects,
    @Nullable Reject firstReject,
    List<TableTotals> tables,
    Map<Integer, BigDecimal> figures,
    Map<Integer, BigDecimal> sums,
    Map<String, Long> undecoded,
    Shaped shaped)
    implements Serializable {

  static final Counts NONE =
      new Counts(0, 0, 0, null, List.of(), Map.of(), Map.of(), Map.of(), Shaped.NONE);

  /** The counts of no records, with totals of zero for each table. */
  static Counts zero(ReadPlan plan) {
    return NONE.withTables(
        plan.schemas().stream().map(schema -> new StatsCollector(schema).totals()).toList());
  }

  public Counts withTables(List<TableTotals> totals) {
    return new Counts(
        records, controls, rejects, firstReject, totals, figures, sums, undecoded, shaped);
  }

  public long dataRecords() {
    return records - controls;
  }

  /** The records that became rows. */
  public long rows() {
    return tables.stream().mapToLong(TableTotals::rows).sum() - shaped.childRows();
  }

  /** These records and those that follow them. */
  public Counts plus(Counts later) {
    Reject first =
        firstReject != null || later.firstReject == null
            ? firstReject
            : later.firstReject.after(records);
    return new Counts(
        records + later.records,
        controls + later.controls,
        rejects + later.rejects,
        first,
        add(tables, later.tables),
        add(figures, later.figures, BigDecimal::add),
        add(sums, later.sums, BigDecimal::add),
        add(undecoded, later.undecoded, Long::sum),
        shaped.plus(later.shaped));
  }

  private static List<TableTotals> add(List<TableTotals> one, List<TableTotals> other) {
    if (one.isEmpty() || other.isEmpty()) {
      return one.isEmpty() ? other : one;
    }
    return IntStream.range(0, one.size()).mapToObj(i -> one.get(i).plus(other.get(i))).toList();
  }

  static <K, V> Map<K, V> add(Map<K, V> one, Map<K, V> other, BinaryOperator<V> sum) {
    Map<K, V> both = new TreeMap<>(one);
    other.forEach((key, value) -> both.merge(key, value, sum));
    return both;
  }
}
