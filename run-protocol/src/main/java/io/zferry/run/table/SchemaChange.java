package io.zferry.run.table;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * How the data's columns differ from a table's. Order and letter case do not count.
 *
 * @param added the columns that only the data has, as names joined by points
 * @param conflicts every other difference, in words
 */
public record SchemaChange(List<String> added, List<String> conflicts) {
  private static final int SHOWN = 5;

  public static SchemaChange between(List<StoredColumn> table, List<StoredColumn> data) {
    SchemaChange change = new SchemaChange(new ArrayList<>(), new ArrayList<>());
    change.compare("", table, data);
    return change;
  }

  public boolean isEmpty() {
    return added.isEmpty() && conflicts.isEmpty();
  }

  public String conflictSummary() {
    return summary(conflicts, "; ");
  }

  /** Refuses an append that would change the table in a way that was not asked for. */
  public void requireAppendable(TableTarget target) {
    String refusal = "Cannot append to table " + target.name() + ": ";
    if (!conflicts.isEmpty()) {
      throw ZferryException.setup(
          refusal + conflictSummary() + ". Is this the right copybook and table?");
    }
    if (!added.isEmpty() && !target.addColumns()) {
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

  private void compare(String prefix, List<StoredColumn> table, List<StoredColumn> data) {
    Map<String, StoredColumn> unmatched = new LinkedHashMap<>();
    table.forEach(column -> unmatched.put(column.name().toLowerCase(Locale.ROOT), column));
    for (StoredColumn column : data) {
      String path = prefix + column.name();
      StoredColumn stored = unmatched.remove(column.name().toLowerCase(Locale.ROOT));
      if (stored == null) {
        added.add(path);
      } else if (stored.type().equals(column.type())) {
        compare(path + ".", stored.members(), column.members());
      } else {
        conflicts.add(
            path + " is " + stored.type() + " in the table but " + column.type() + " in the data");
      }
    }
    unmatched.values().forEach(left -> conflicts.add("the data has no " + prefix + left.name()));
  }

  private static String summary(List<String> parts, String separator) {
    String more = parts.size() > SHOWN ? separator + "and " + (parts.size() - SHOWN) + " more" : "";
    return String.join(separator, parts.subList(0, Math.min(SHOWN, parts.size()))) + more;
  }
}
