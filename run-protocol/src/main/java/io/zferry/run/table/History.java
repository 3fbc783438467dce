package io.zferry.run.table;

import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Keeps every version of a merged table's rows in a second table. It is brought level with the
 * table after each merge, so it can be started at any time, and catches up with changes made
 * without it.
 *
 * @param history the second table, as SQL names it
 * @param now when the merge's versions begin, and the ones before them end
 */
public record History(StagedTable table, String history, Instant now) {
  /** The columns that the second table has beside the first one's. */
  public static final List<ColumnSpec> PERIOD =
      List.of(
          new ColumnSpec(
              "valid_from", ColumnType.TIMESTAMP, "When this version was loaded, in UTC"),
          new ColumnSpec(
              "valid_to", ColumnType.TIMESTAMP, "When it was replaced or deleted, or NULL"));

  private static final String IS_CURRENT = "zferry_history.valid_to IS NULL";
  private static final DateTimeFormatter MICROSECONDS =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  /** The second table, which gains the columns that the first does. */
  public static TableTarget target(TableTarget table) {
    return new TableTarget(
        table.name() + "_history", TableTarget.Mode.MERGE, true, null, List.of());
  }

  public static TableSchema schema(TableSchema table) {
    for (ColumnSpec column : table.columns()) {
      if (PERIOD.stream().anyMatch(own -> own.name().equalsIgnoreCase(column.name()))) {
        throw ZferryException.setup(
            "%s adds a column %s, which the data has too. Give that another name with %s.",
            ReadOption.HISTORY, column.name(), ReadOption.RENAME);
      }
    }
    return new TableSchema(Stream.concat(table.columns().stream(), PERIOD.stream()).toList());
  }

  /** Ends the versions that the table no longer has, and begins those that are new. */
  public List<String> statements() {
    List<String> names = table.load().schema().columns().stream().map(ColumnSpec::name).toList();
    String time = "TIMESTAMP '" + MICROSECONDS.format(now) + "'";
    return List.of(
        "UPDATE " + history + " AS zferry_history SET valid_to = " + time + ended(),
        String.join(
            " ",
            "INSERT INTO "
                + history
                + " ("
                + table.dialect().each(names, "%s", ", ")
                + ", valid_from)",
            "SELECT " + table.dialect().each(names, "zferry_target.%s", ", ") + ", " + time,
            begun()));
  }

  /** Whether the current versions are the table's rows already. */
  public boolean isLevel(Function<String, FirstRow> query) {
    String ended = "SELECT COUNT(*) FROM " + history + " AS zferry_history" + ended();
    return query.apply("SELECT (" + ended + ") + (SELECT COUNT(*) " + begun() + ")").count(0) == 0;
  }

  /** BigQuery can correlate a subquery only by equalities, so the rows are compared in a join. */
  private String ended() {
    String differs =
        table.dialect().differ("zferry_history", "zferry_target", table.load().schema().columns());
    return String.join(
        " ",
        " WHERE " + IS_CURRENT + " AND NOT EXISTS (SELECT 1 FROM",
        "(SELECT "
            + table.keys("zferry_target.%s AS %a", ", ")
            + " FROM "
            + history
            + " AS zferry_history",
        "JOIN (SELECT * "
            + table.rows("TRUE")
            + ") AS zferry_target ON "
            + table.keys("zferry_history.%s = zferry_target.%s", " AND "),
        "WHERE " + IS_CURRENT + " AND NOT " + differs + ") AS zferry_same",
        "WHERE " + table.keys("zferry_history.%s = zferry_same.%a", " AND ") + ")");
  }

  /** A join, since DuckDB would hold every row for a correlated subquery. */
  private String begun() {
    return String.join(
        " ",
        "FROM (SELECT * "
            + table.rows(table.keys("zferry_target.%s IS NOT NULL", " AND "))
            + ") AS zferry_target",
        "LEFT JOIN (SELECT "
            + table.keys("zferry_history.%s AS %a", ", ")
            + " FROM "
            + history
            + " AS zferry_history",
        "WHERE "
            + IS_CURRENT
            + ") AS zferry_current ON "
            + table.keys("zferry_current.%a = zferry_target.%s", " AND "),
        "WHERE zferry_current." + KeyColumns.alias(0) + " IS NULL");
  }
}
