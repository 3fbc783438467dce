package io.zferry.encode;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a header or trailer may state of some data records.
 *
 * @param sums by the index of their check in the dataset's layout
 */
public record WrittenTotals(long records, Map<Integer, BigDecimal> sums) implements Serializable {
  public static final WrittenTotals NONE = new WrittenTotals(0, Map.of());

  public WrittenTotals plus(WrittenTotals other) {
    Map<Integer, BigDecimal> both = new TreeMap<>(sums);
    other.sums.forEach((check, sum) -> both.merge(check, sum, BigDecimal::add));
    return new WrittenTotals(records + other.records, both);
  }
}
