package io.zferry.run.table;

import io.zferry.error.ZferryException;
import io.zferry.run.stats.RowChanges;
import io.zferry.schema.ColumnSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The SQL of a keyed merge, in what DuckDB and BigQuery share.
 *
 * @param everyRow a condition that all rows of {@code zferry_target} meet
 */
public record MergeStatements(
    Changes changes, SqlDialect dialect, String table, String staged, String everyRow) {

  /** Refuses rows that their key does not tell apart. {@code scalar} runs a query of one value. */
  public void requireSoundKeys(Function<String, Optional<String>> scalar) {
    if (changes.key().isEmpty()) {
      return;
    }
    String groups = keys("%s", ", ") + (changes.isSnapshot() ? "" : ", " + Changes.ORDER);
    String faults =
        scalar
            .apply(
                "SELECT COUNT(*) FROM (SELECT 1 AS n FROM "
                    + staged
                    + (changes.isCopy() ? " WHERE " + keys("%s IS NOT NULL", " AND ") : "")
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
    String version = dialect.quoted(changes.version());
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
            "UNION ALL SELECT "
                + dialect.each(columns, "zferry_target.%s", ", ")
                + ", "
                + Changes.DELETE,
            lost());
    return String.join(
        " ",
        "MERGE INTO " + table + " AS zferry_target USING",
        "(SELECT "
            + dialect.each(columns, "%s", ", ")
            + ", "
            + Changes.ACTION
            + " FROM "
            + acting(),
        "QUALIFY ROW_NUMBER() OVER",
        "(PARTITION BY " + keys("%s", ", ") + " ORDER BY " + Changes.ORDER + " DESC) = 1",
        changes.dropsOthers() ? lost : "",
        ") AS zferry_staged ON " + sameKey() + " AND " + everyRow,
        "WHEN MATCHED AND " + does(Changes.DELETE) + " THEN DELETE",
        "WHEN MATCHED AND "
            + differs()
            + " THEN UPDATE SET "
            + dialect.each(columns, "%s = zferry_staged.%s", ", "),
        "WHEN NOT MATCHED AND " + does(Changes.UPSERT) + " THEN INSERT",
        "(" + dialect.each(columns, "%s", ", ") + ")",
        "VALUES (" + dialect.each(columns, "zferry_staged.%s", ", ") + ")");
  }

  /**
   * The same merge in DuckDB as {@link #lookups}, {@link #deletes} and an {@link #insert}, for a
   * table that has no other columns. Only keys are grouped and joined, and whole rows stream past
   * them. As tables, the lookups have a known size, and so become the side of a join that is held.
   */
  public List<String> lookups() {
    String repeated = "CREATE OR REPLACE TEMPORARY TABLE zferry_repeated AS " + repeated();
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
        "INSERT INTO " + table + " (" + dialect.each(columns(), "%s", ", ") + ")",
        "SELECT " + dialect.each(columns(), "zferry_staged.%s", ", "),
        "FROM " + staged + " AS zferry_staged",
        "ANTI JOIN temp.main.zferry_repeated AS zferry_target ON " + sameKey(),
        "AND zferry_staged." + Changes.ORDER + " < zferry_target." + Changes.ORDER,
        "WHERE " + does(Changes.UPSERT));
  }

  /** The key of each row that counts, and as {@code zferry_effect} what it does to the table. */
  String effects(String rows) {
    String isAbsent = keys("zferry_target.%s IS NULL", " AND ");
    return String.join(
        " ",
        "SELECT " + keys("zferry_staged.%s AS %a", ", ") + ", CASE",
        "WHEN " + isAbsent + " AND " + does(Changes.DELETE) + " THEN " + Effect.ABSENT.code,
        "WHEN " + isAbsent + " THEN " + Effect.INSERTED.code,
        "WHEN " + does(Changes.DELETE) + " THEN " + Effect.DELETED.code,
        "WHEN " + differs() + " THEN " + Effect.UPDATED.code,
        "ELSE " + Effect.UNCHANGED.code + " END AS zferry_effect",
        "FROM " + rows + " AS zferry_staged LEFT JOIN " + target() + " ON " + sameKey());
  }

  /** Compares the last change of each key with the table. {@code query} runs a query of one row. */
  public MergeCounts count(Function<String, FirstRow> query) {
    String latest =
        String.join(
            " ",
            "(SELECT zferry_staged.* FROM (SELECT * FROM " + acting() + ") AS zferry_staged",
            "LEFT JOIN (" + repeated() + ") AS zferry_target ON " + sameKey(),
            "WHERE COALESCE(zferry_staged."
                + Changes.ORDER
                + " = zferry_target."
                + Changes.ORDER
                + ", TRUE))");
    String missing = "(SELECT COUNT(*) " + lost() + ")";
    return count(query, "(" + effects(latest) + ")", changes.dropsOthers() ? missing : "0");
  }

  /** Counts a relation of {@link #effects}. {@code missing} is the SQL of that count. */
  MergeCounts count(Function<String, FirstRow> query, String effects, String missing) {
    String each =
        Stream.of(Effect.values())
            .map(effect -> "COUNTIF(zferry_effect = " + effect.code + ")")
            .collect(Collectors.joining(", "));
    FirstRow row =
        query.apply(
            "SELECT "
                + each
                + ", "
                + missing
                + ", (SELECT COUNT(*) FROM "
                + target()
                + ") FROM "
                + effects);
    long lost = row.count(Effect.values().length);
    return new MergeCounts(
        new RowChanges(
            row.count(Effect.INSERTED.code),
            row.count(Effect.UPDATED.code),
            row.count(Effect.UNCHANGED.code),
            row.count(Effect.DELETED.code) + lost),
        row.count(Effect.ABSENT.code),
        lost,
        row.count(Effect.values().length + 1));
  }

  /** What one staged row does to the table. */
  enum Effect {
    INSERTED(0),
    UPDATED(1),
    UNCHANGED(2),
    DELETED(3),
    /** It deletes a key that the table lacks. */
    ABSENT(4);

    /** Stands for it in SQL, and is its column among the counts. */
    final int code;

    Effect(int code) {
      this.code = code;
    }
  }

  /** The keys that have several changes, each with the order of its last. */
  private String repeated() {
    return String.join(
        " ",
        "SELECT " + keys("%s", ", ") + ", MAX(" + Changes.ORDER + ") AS " + Changes.ORDER,
        "FROM " + acting() + " GROUP BY " + keys("%s", ", ") + " HAVING COUNT(*) > 1");
  }

  /** The table's rows whose keys are not staged. */
  private String lost() {
    return String.join(
        " ",
        "FROM " + target() + " LEFT JOIN " + staged + " AS zferry_staged ON " + sameKey(),
        "WHERE zferry_staged." + Changes.ACTION + " IS NULL");
  }

  private String differs() {
    return dialect.differ(
        "zferry_target",
        "zferry_staged",
        changes.tableSchema().columns().stream()
            .filter(column -> !changes.key().contains(column.name()))
            .toList());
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
    return new KeyColumns(dialect, changes.rows().schema(), changes.key()).each(form, separator);
  }
}
