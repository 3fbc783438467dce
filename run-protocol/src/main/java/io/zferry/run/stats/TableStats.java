package io.zferry.run.stats;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What one table or output folder received.
 *
 * @param name the table, or the folder where the run stops at files
 * @param rowsLoaded the warehouse's own count, where there is a warehouse
 * @param files the data files in input order, where they are kept
 * @param fileBytes the size of each file. Version 0.1.0 did not store it
 * @param changes what a merge or an overwrite did
 */
public record TableStats(
    String name,
    long rowsWritten,
    @Nullable Long rowsLoaded,
    List<String> files,
    List<ColumnStats> columns,
    @Nullable List<Long> fileBytes,
    @Nullable RowChanges changes)
    implements Serializable {
  private static final Pattern IDENTIFIER = Pattern.compile("-?\\d{8,}");

  public TableStats(
      String name,
      long rowsWritten,
      @Nullable Long rowsLoaded,
      List<String> files,
      List<ColumnStats> columns,
      @Nullable List<Long> fileBytes) {
    this(name, rowsWritten, rowsLoaded, files, columns, fileBytes, null);
  }

  public TableStats(
      String name,
      long rowsWritten,
      @Nullable Long rowsLoaded,
      List<String> files,
      List<ColumnStats> columns) {
    this(name, rowsWritten, rowsLoaded, files, columns, null);
  }

  /**
   * One column, nested ones included.
   *
   * @param name the column names from the top down, joined by points
   * @param leadingSpaces the zoned numbers whose leading spaces were read as zeros
   * @param total the exact sum, for a numeric column
   */
  public record ColumnStats(
      String name,
      long nulls,
      long leadingSpaces,
      @Nullable BigDecimal total,
      @Nullable Profile profile)
      implements Serializable {
    public ColumnStats(String name, long nulls, long leadingSpaces, @Nullable BigDecimal total) {
      this(name, nulls, leadingSpaces, total, null);
    }

    /**
     * A long whole number is an identifier. Its total stays unless one value can be told from it.
     */
    private ColumnStats withoutIdentifiers(long rows) {
      if (profile == null) {
        boolean alone =
            rows - nulls == 1
                && total != null
                && IDENTIFIER.matcher(total.toPlainString()).matches();
        return alone ? new ColumnStats(name, nulls, leadingSpaces, null) : this;
      }
      if (profile.min == null
          || profile.max == null
          || !IDENTIFIER.matcher(profile.min).matches()
              && !IDENTIFIER.matcher(profile.max).matches()) {
        return this;
      }
      String sum = total == null ? "" : total.toPlainString();
      boolean telling =
          profile.min.equals(profile.max)
              || sum.equals(profile.min)
              || sum.equals(profile.max)
              || isMultiple();
      return new ColumnStats(
          name,
          nulls,
          leadingSpaces,
          telling ? null : total,
          new Profile(profile.type, profile.values, null, null, null, null));
    }

    /** Whether the total can be that of one value, repeated, among zeros. */
    private boolean isMultiple() {
      return total != null
          && profile != null
          && "0".equals(profile.min)
          && total.remainder(new BigDecimal(profile.max)).signum() == 0;
    }
  }

  /**
   * A column's type and range. A struct has no range, nor has a column of NULLs alone.
   *
   * @param values its values, NULLs included: one for each row, or for each item of its list
   * @param min the least number, date, time or truth value. Text is never given, nor in a run's
   *     stats a whole number of eight digits or more
   * @param shortest the fewest bytes in a value (of UTF-8, for text), or items in a list
   */
  public record Profile(
      String type,
      long values,
      @Nullable String min,
      @Nullable String max,
      @Nullable Integer shortest,
      @Nullable Integer longest)
      implements Serializable {}

  public TableStats withChanges(@Nullable RowChanges made) {
    return new TableStats(name, rowsWritten, rowsLoaded, files, columns, fileBytes, made);
  }

  /**
   * The first few columns whose totals are worth showing. The sums of keys and codes say nothing,
   * and the exact sum of doubles fills the screen.
   */
  public List<ColumnStats> amounts() {
    return columns.stream()
        .filter(
            column ->
                column.total != null && column.total.scale() > 0 && column.total.precision() < 40)
        .limit(5)
        .toList();
  }

  TableStats withoutIdentifiers() {
    List<ColumnStats> shown =
        columns.stream().map(column -> column.withoutIdentifiers(rowsWritten)).toList();
    return new TableStats(name, rowsWritten, rowsLoaded, files, shown, fileBytes, changes);
  }

  TableStats brief() {
    List<ColumnStats> plain =
        columns.stream()
            .map(
                column ->
                    new ColumnStats(column.name, column.nulls, column.leadingSpaces, column.total))
            .toList();
    return new TableStats(name, rowsWritten, rowsLoaded, files, plain, null, changes);
  }
}
