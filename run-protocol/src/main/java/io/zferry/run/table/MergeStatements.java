package io.zferry.run.table;

import io.zferry.error.ZferryException;
import io.zferry.schema.ColumnSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The SQL of a keyed merge, in what DuckDB and BigQuery share.
 *
 * @param quoted makes an identifier of a column's name
 * @param everyRow a condition that all rows of {@code zferry_target} meet
 */
public record MergeStatements(
    Changes changes, UnaryOperator<String> quoted, String table, String staged, String everyRow) {

  /** Refuses rows that their key does not tell apart. {@code scalar} runs a query of one value. */
  public void requireSoundKeys(Function<String, Optional<String>> scalar) {
    String groups = keys("%s", ", ") + (changes.isSnapshot() ? "" : ", " + Changes.ORDER);
    String faults =
        scalar
            .apply(
                "SELECT COUNT(*) FROM (SELECT 1 AS n FROM "
                    + staged
                    + " GROUP BY "
                    + groups
                    + " HAVING COUNT(*) > 1 OR "
                    + keys("%s IS NULL", " OR ")
                    + ")")
            .orElseThrow();
    if (!faults.equals("0")) {
      throw ZferryException.data(
          String.join(", ", changes.key())
              + " is not a valid key for table "
              + changes.rows().table().name()
              + ": "
              + faults
              + " of its values are NULL or occur in more than one row. Nothing was published.");
    }
  }

  /** The lowest version among the KEEP rows that the table lacks, or has at another version. */
  public Optional<String> lowestStale(Function<String, Optional<String>> scalar) {
    if (changes.version() == null) {
      return Optional.empty();
    }
    String version = quoted.apply(changes.version());
    return scalar.apply(
        String.join(
            " ",
            "SELECT MIN(zferry_staged." + version + ") FROM " + staged + " AS zferry_staged",
            "LEFT JOIN " + target() + " ON " + sameKey(),
            "LEFT JOIN (SELECT * FROM " + acting() + ") AS zferry_acting",
            "ON " + keys("zferry_acting.%s = zferry_staged.%s", " AND "),
            "WHERE zferry_acting." + Changes.ACTION + " IS NULL",
            "AND zferry_target." + version + " IS DISTINCT FROM zferry_staged." + version));
  }

  /** KEEP rows, which are as many as the table's, stay out of the sort and of the MERGE's join. */
  public String merge() {
    List<String> columns = columns();
    String lost =
        String.join(
            " ",
            "UNION ALL SELECT " + each(columns, "zferry_target.%s", ", ") + ", " + Changes.DELETE,
            "FROM " + target() + " LEFT JOIN " + staged + " AS zferry_staged ON " + sameKey(),
            "WHERE zferry_staged." + Changes.ACTION + " IS NULL");
    return String.join(
        " ",
        "MERGE INTO " + table + " AS zferry_target USING",
        "(SELECT " + each(columns, "%s", ", ") + ", " + Changes.ACTION + " FROM " + acting(),
        "QUALIFY ROW_NUMBER() OVER",
        "(PARTITION BY " + keys("%s", ", ") + " ORDER BY " + Changes.ORDER + " DESC) = 1",
        changes.dropsOthers() ? lost : "",
        ") AS zferry_staged ON " + sameKey() + " AND " + everyRow,
        "WHEN MATCHED AND " + does(Changes.DELETE) + " THEN DELETE",
        "WHEN MATCHED THEN UPDATE SET " + each(columns, "%s = zferry_staged.%s", ", "),
        "WHEN NOT MATCHED AND " + does(Changes.UPSERT) + " THEN INSERT",
        "(" + each(columns, "%s", ", ") + ")",
        "VALUES (" + each(columns, "zferry_staged.%s", ", ") + ")");
  }

  /**
   * The same merge in DuckDB as {@link #lookups}, {@link #deletes} and an {@link #insert}, for a
   * table that has no other columns. Only keys are grouped and joined, and whole rows stream past
   * them. As tables, the lookups have a known size, and so become the side of a join that is held.
   */
  public List<String> lookups() {
    String repeated =
        String.join(
            " ",
            "CREATE OR REPLACE TEMPORARY TABLE zferry_repeated AS",
            "SELECT " + keys("%s", ", ") + ", MAX(" + Changes.ORDER + ") AS " + Changes.ORDER,
            "FROM " + acting() + " GROUP BY " + keys("%s", ", ") + " HAVING COUNT(*) > 1");
    String lost =
        String.join(
            " ",
            "CREATE OR REPLACE TEMPORARY TABLE zferry_lost AS",
            "SELECT " + keys("zferry_target.%s", ", ") + " FROM " + table + " AS zferry_target",
            "ANTI JOIN " + staged + " AS zferry_staged ON " + sameKey());
    return changes.dropsOthers() ? List.of(repeated, lost) : List.of(repeated);
  }

  public List<String> deletes() {
    String acting = delete("(SELECT " + keys("%s", ", ") + " FROM " + acting() + ")");
    return changes.dropsOthers()
        ? List.of(acting, delete("temp.main.zferry_lost"))
        : List.of(acting);
  }

  /** A key that is NULL, as in a row that was added by hand, is among the lost ones. */
  private String delete(String keys) {
    return String.join(
        " ",
        "DELETE FROM " + table + " AS zferry_target USING " + keys + " AS zferry_staged",
        "WHERE " + keys("zferry_target.%s IS NOT DISTINCT FROM zferry_staged.%s", " AND "));
  }

  public String insert() {
    return String.join(
        " ",
        "INSERT INTO " + table + " (" + each(columns(), "%s", ", ") + ")",
        "SELECT " + each(columns(), "zferry_staged.%s", ", "),
        "FROM " + staged + " AS zferry_staged",
        "ANTI JOIN temp.main.zferry_repeated AS zferry_target ON " + sameKey(),
        "AND zferry_staged." + Changes.ORDER + " < zferry_target." + Changes.ORDER,
        "WHERE " + does(Changes.UPSERT));
  }

  private List<String> columns() {
    return changes.tableSchema().columns().stream().map(ColumnSpec::name).toList();
  }

  private String acting() {
    return staged + " WHERE " + Changes.ACTION + " <> " + Changes.KEEP;
  }

  private String target() {
    return "(SELECT * FROM " + table + " AS zferry_target WHERE " + everyRow + ") AS zferry_target";
  }

  private static String does(long action) {
    return "zferry_staged." + Changes.ACTION + " = " + action;
  }

  private String sameKey() {
    return keys("zferry_target.%s = zferry_staged.%s", " AND ");
  }

  private String keys(String form, String separator) {
    return each(changes.key(), form, separator);
  }

  private String each(List<String> columns, String form, String separator) {
    return columns.stream()
        .map(column -> form.replace("%s", quoted.apply(column)))
        .collect(Collectors.joining(separator));
  }
}
