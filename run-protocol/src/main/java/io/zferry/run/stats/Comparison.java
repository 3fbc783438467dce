package io.zferry.run.stats;

import java.util.List;

/**
 * How two sets of rows differ.
 *
 * @param key the columns by which rows were paired. With none, they were compared as multisets
 * @param changed the pairs of rows that differ in any column
 * @param columns the columns that both sides have, but for the key
 * @param examples the first differences of each kind. They quote values
 */
public record Comparison(
    String finishedAt,
    Side left,
    Side right,
    List<String> key,
    long changed,
    List<Column> columns,
    List<Example> examples) {
  public static final String SUFFIX = ".compare.json";

  /**
   * One side.
   *
   * @param rowsOnlyHere the rows that the other side lacks
   * @param columnsOnlyHere the columns that the other side lacks, which were not compared
   */
  public record Side(String name, long rows, long rowsOnlyHere, List<String> columnsOnlyHere) {}

  /** A column, and in how many pairs of rows it differs. */
  public record Column(String name, long differences) {}

  /** Where a difference is. */
  public enum Kind {
    ONLY_LEFT,
    ONLY_RIGHT,
    CHANGED
  }

  /**
   * A row on one side only, or one column of a changed row.
   *
   * @param row the row's key or, without one, all its values
   * @param column empty, as are the two values, for a row on one side only
   */
  public record Example(Kind kind, String row, String column, String left, String right) {}

  public boolean rowsAreEqual() {
    return changed + left.rowsOnlyHere + right.rowsOnlyHere == 0;
  }

  public boolean isEqual() {
    return rowsAreEqual() && left.columnsOnlyHere.isEmpty() && right.columnsOnlyHere.isEmpty();
  }
}
