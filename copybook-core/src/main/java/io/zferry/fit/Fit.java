package io.zferry.fit;

/**
 * How well a layout describes some records.
 *
 * @param bits how surprising the records are under the layout
 * @param textBits the same, if each record were one text field
 * @param badRecords the records with an invalid value, or with data past the layout's end
 * @param numbers the zoned, packed and edited values, of which {@code badNumbers} are invalid
 */
public record Fit(
    double bits, double textBits, int records, int badRecords, int numbers, int badNumbers) {
  /** The share of the surprise that the layout takes away. Below 0, plain text fits better. */
  public double score() {
    return textBits == 0 ? 0 : 1 - bits / textBits;
  }
}
