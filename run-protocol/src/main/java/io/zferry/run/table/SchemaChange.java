package io.zferry.run.table;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the data's columns differ from a table's. Order and letter case do not count.
 *
 * @param added the columns that only the data has, as names joined by points
 * @param resized the numbers whose types differ with no loss, by the data's names joined by points
 * @param conflicts every other difference, in words
 */
public record SchemaChange(
    List<String> added, Map<String, Resize> resized, List<String> conflicts) {
  private static final int SHOWN = 20;

  /**
   * A number that is wider on one side.
   *
   * @param type holds the values of both sides
   * @param widensTable whether the table's column has to change
   */
  public record Resize(ColumnType type, boolean widensTable) {}

  /** For a table that is filled anew, where any other type is a conflict. */
  public static SchemaChange between(List<StoredColumn> table, List<StoredColumn> data) {
    return of(table, data, false);
  }

  /** For a table that keeps its rows, where a number may be wider on either side. */
  public static SchemaChange widening(List<StoredColumn> table, List<StoredColumn> data) {
    return of(table, data, true);
  }

  private static SchemaChange of(
      List<StoredColumn> table, List<StoredColumn> data, boolean widens) {
    SchemaChange change =
        new SchemaChange(new ArrayList<>(), new LinkedHashMap<>(), new ArrayList<>());
    change.compare("", table, data, widens);
    return change;
  }

  /** The data's columns, with the types that they have in the table after this change. */
  public TableSchema applyTo(TableSchema data) {
    return resized.isEmpty() ? data : new TableSchema(applyTo("", data.columns()));
  }

  private List<ColumnSpec> applyTo(String prefix, List<ColumnSpec> columns) {
    List<ColumnSpec> changed = new ArrayList<>();
    for (ColumnSpec column : columns) {
      String path = prefix + column.name();
      Resize resize = resized.get(path);
      ColumnType old = column.type();
      ColumnType type =
          resize != null
              ? resize.type()
              : new ColumnType(
                  old.kind(),
                  old.precision(),
                  old.scale(),
                  applyTo(path + ".", old.fields()),
                  old.maxItems());
      changed.add(new ColumnSpec(column.name(), type, column.description()));
    }
    return changed;
  }

  /** Whether a top-level column that the table has must change its type. */
  public boolean retypes(String column) {
    return added.stream().anyMatch(path -> path.startsWith(column + "."))
        || resized.entrySet().stream()
            .anyMatch(
                each ->
                    each.getValue().widensTable()
                        && (each.getKey() + ".").startsWith(column + "."));
  }

  public boolean isEmpty() {
    return added.isEmpty() && resized.isEmpty() && conflicts.isEmpty();
  }

  public String conflictSummary() {
    return summary(conflicts, "; ");
  }

  /**
   * Refuses a load that keeps the table's rows, and would change it in a way that was not asked
   * for.
   */
  public void requireAppendable(TableTarget target) {
    String verb =
        switch (target.mode()) {
          case MERGE -> "merge into";
          case OVERWRITE -> "overwrite rows of";
          default -> "append to";
        };
    String refusal = "Cannot " + verb + " table " + target.name() + ": ";
    boolean lacks = !added.isEmpty() && !target.addColumns();
    if (!conflicts.isEmpty()) {
      throw ZferryException.setup(
          "%s%s%s. Is this the right copybook and table? If the copybook has changed, change these columns with ALTER TABLE,"
              + " load another table with %s, or discard the table's rows with %s.",
          refusal,
          conflictSummary(),
          lacks ? "; the table has no " + summary(added, ", ") : "",
          option("table"),
          option("mode", "replace"));
    }
    if (lacks) {
      throw ZferryException.setup(
          "%sit lacks %s. Use %s to add the missing columns.",
          refusal, summary(added, ", "), option("add-columns"));
    }
  }

  /** Refuses a merge whose columns have other types than the table's. */
  public void requireMergeable(String table) {
    if (!conflicts.isEmpty()) {
      throw ZferryException.setup(
          "Cannot merge into table "
              + table
              + ": "
              + conflictSummary()
              + ". Change that with ALTER TABLE, or replace the table with a new snapshot.");
    }
  }

  private void compare(
      String prefix, List<StoredColumn> table, List<StoredColumn> data, boolean widens) {
    Map<String, StoredColumn> unmatched = new LinkedHashMap<>();
    table.forEach(column -> unmatched.put(column.name().toLowerCase(Locale.ROOT), column));
    for (StoredColumn column : data) {
      String path = prefix + column.name();
      StoredColumn stored = unmatched.remove(column.name().toLowerCase(Locale.ROOT));
      if (stored == null) {
        added.add(path);
      } else if (stored.type().equals(column.type())) {
        compare(path + ".", stored.members(), column.members(), widens);
      } else if (!widens || !resize(path, stored.digits(), column.digits())) {
        conflicts.add(
            path + " is " + stored.type() + " in the table but " + column.type() + " in the data");
      }
    }
    unmatched.values().forEach(left -> conflicts.add("the data has no " + prefix + left.name()));
  }

  private boolean resize(String path, @Nullable Digits table, @Nullable Digits data) {
    Optional<Digits> both =
        table == null || data == null ? Optional.empty() : table.widenedFor(data);
    both.ifPresent(digits -> resized.put(path, new Resize(digits.type(), !digits.equals(table))));
    return both.isPresent();
  }

  private static String summary(List<String> parts, String separator) {
    String more = parts.size() > SHOWN ? separator + "and " + (parts.size() - SHOWN) + " more" : "";
    return String.join(separator, parts.subList(0, Math.min(SHOWN, parts.size()))) + more;
  }
}
