package io.zferry.run.table;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.table.MergeStatements.Effect;
import io.zferry.run.table.TableTarget.Mode;
import java.util.List;
import java.util.function.Function;

/** The merge of a load, whose rows are changes with one row for each key. */
public final class LoadMerge {
  private static final String EFFECTS = "temp.main.zferry_effects";
  private static final String CHANGED = "temp.main.zferry_changed";

  private final StagedTable table;
  private final Matching matching;
  private final Changes changes;
  private final String rows;
  private final MergeStatements sql;

  public LoadMerge(StagedTable table) {
    this.table = table;
    matching = table.matching();
    LoadRequest load = table.load();
    changes =
        new Changes(
            new LoadRequest(
                load.table().in(Mode.APPEND),
                Changes.schema(load.schema()),
                load.files(),
                load.expected()),
            matching.columns(),
            matching.deleteMissing(),
            null,
            0,
            "",
            matching.limit());
    String deletes = matching.deletes(table.dialect());
    rows =
        String.join(
            " ",
            "(SELECT *, IF("
                + deletes
                + ", "
                + Changes.DELETE
                + ", "
                + Changes.UPSERT
                + ") AS "
                + Changes.ACTION
                + ",",
            "0 AS " + Changes.ORDER + " FROM " + table.staged() + ")");
    sql = new MergeStatements(changes, table.dialect(), table.table(), rows, table.reach());
  }

  public void requireSoundKeys(Function<String, FirstRow> query) {
    sql.requireSoundKeys(text -> query.apply(text).text(0));
  }

  /**
   * For DuckDB: compares the rows once, and keeps what each key's row does. The keys that change
   * get a table of their own, whose known size makes it the side of a join that is held.
   */
  public List<String> keepEffects() {
    return List.of(
        "CREATE OR REPLACE TEMPORARY TABLE zferry_effects AS " + sql.effects(rows),
        "CREATE OR REPLACE TEMPORARY TABLE zferry_changed AS FROM "
            + EFFECTS
            + " WHERE zferry_effect <> "
            + Effect.UNCHANGED.code);
  }

  /** Counts what the merge would do, and refuses one that breaks a guard. */
  public MergeCounts count(Function<String, FirstRow> query) {
    boolean kept = table.dialect() == SqlDialect.DUCKDB;
    MergeCounts found = sql.count(query, kept ? EFFECTS : "(" + sql.effects(rows) + ")", "0");
    RowChanges named = found.changes();
    long matched = named.updated() + named.unchanged() + named.deleted();
    if (matched + named.inserted() + found.absent() != table.load().expected().rowsWritten()) {
      throw ZferryException.data(
          "Table %s has several rows with one value of %s, so they cannot be merged. Nothing was published. Correct %s, or remove the extra rows.",
          table.load().table().name(), String.join(", ", matching.columns()), ReadOption.KEY);
    }
    long missing = matching.deleteMissing() ? found.tableRows() - matched : 0;
    table
        .load()
        .requireNoRejects(
            missing,
            Message.of(
                "Correct those records, or merge the others without %s.",
                ReadOption.DELETE_MISSING));
    MergeCounts counts =
        new MergeCounts(
            new RowChanges(
                named.inserted(), named.updated(), named.unchanged(), named.deleted() + missing),
            found.absent(),
            missing,
            found.tableRows());
    counts.allowed(changes);
    return counts;
  }

  /** For BigQuery: the merge. A NULL key matches nothing, so such a row is deleted apart. */
  public List<String> statements(MergeCounts counts) {
    if (!counts.changes().changesRows()) {
      return List.of();
    }
    return counts.missing() == 0
        ? List.of(sql.merge())
        : List.of(
            table.delete("(" + table.keys("zferry_target.%s IS NULL", " OR ") + ")"), sql.merge());
  }

  /**
   * For DuckDB: removes the rows that are updated or deleted. A key that is NULL is among the
   * missing ones.
   */
  public List<String> deletes(MergeCounts counts) {
    if (counts.changes().updated() + counts.changes().deleted() == 0) {
      return List.of();
    }
    String target = table.table() + " AS zferry_target";
    String missing =
        String.join(
            " ",
            "INSERT INTO "
                + CHANGED
                + " SELECT "
                + table.keys("zferry_target.%s", ", ")
                + ", "
                + Effect.DELETED.code,
            "FROM "
                + target
                + " ANTI JOIN "
                + EFFECTS
                + " AS zferry_effects ON "
                + table.keys("zferry_effects.%a = zferry_target.%s", " AND "));
    String delete =
        String.join(
            " ",
            "DELETE FROM " + target + " USING " + changed(Effect.UPDATED, Effect.DELETED),
            "WHERE "
                + table.keys("zferry_effects.%a IS NOT DISTINCT FROM zferry_target.%s", " AND "));
    return counts.missing() > 0 ? List.of(missing, delete) : List.of(delete);
  }

  /** For DuckDB: adds the rows that are new or updated. */
  public List<String> inserts(MergeCounts counts) {
    long added = counts.changes().inserted() + counts.changes().updated();
    boolean all = added == table.load().expected().rowsWritten();
    return added == 0
        ? List.of()
        : List.of(
            table.insert(
                all
                    ? ""
                    : "SEMI JOIN "
                        + changed(Effect.INSERTED, Effect.UPDATED)
                        + " ON "
                        + table.keys("zferry_effects.%a = zferry_staged.%s", " AND ")));
  }

  /** Fails the transaction unless the table has as many rows as the counts give. */
  public String reconcile(MergeCounts counts) {
    return table.reconcile(
        "TRUE", counts.tableRows() + counts.changes().inserted() - counts.changes().deleted());
  }

  private static String changed(Effect one, Effect other) {
    return "(FROM "
        + CHANGED
        + " WHERE zferry_effect IN ("
        + one.code
        + ", "
        + other.code
        + ")) AS zferry_effects";
  }
}
