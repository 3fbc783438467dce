package io.zferry.run.table;

import io.zferry.error.ZferryException;
import io.zferry.options.DeleteLimit;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.schema.ColumnPath;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows to merge into a table by key.
 *
 * @param rows in the mode APPEND, changes with the columns that {@link #schema} gives. In any other
 *     mode a snapshot, which has the table's columns and becomes its whole contents
 * @param dropsOthers whether the rows whose keys are not staged are deleted
 * @param version the column in which a KEEP row must agree with the table, if one must
 * @param after the sequence of the position that these changes follow
 * @param position the text of the new position
 * @param limit how many rows the changes may delete, or by how many a snapshot may shrink the table
 * @param isCopy whether it is a snapshot into which no changes will be merged. Its key may then be
 *     NULL, and its position need not change in the same transaction as its rows
 */
public record Changes(
    LoadRequest rows,
    List<String> key,
    boolean dropsOthers,
    @Nullable String version,
    long after,
    String position,
    DeleteLimit limit,
    boolean isCopy) {
  /** The column that says what a row does: UPSERT, DELETE or KEEP. */
  public static final String ACTION = "zferry_action";

  /** The column whose highest value picks the row that counts, among those of one key. */
  public static final String ORDER = "zferry_order";

  public static final long UPSERT = 0;
  public static final long DELETE = 1;

  /** Says only that the key still exists, and at which version. Any other row outweighs it. */
  public static final long KEEP = 2;

  private static final List<ColumnSpec> CONTROLS =
      List.of(
          new ColumnSpec(ACTION, ColumnType.INTEGER, ""),
          new ColumnSpec(ORDER, ColumnType.INTEGER, ""));

  public Changes {
    // A snapshot matches no rows, so it may have no key.
    if (!key.isEmpty() || rows.table().mode() == Mode.APPEND) {
      requireKey(rows.table(), rows.schema(), key);
    }
  }

  public Changes(
      LoadRequest rows,
      List<String> key,
      boolean dropsOthers,
      @Nullable String version,
      long after,
      String position,
      DeleteLimit limit) {
    this(rows, key, dropsOthers, version, after, position, limit, false);
  }

  /** Changes that may delete any number of rows. */
  public Changes(
      LoadRequest rows,
      List<String> key,
      boolean dropsOthers,
      @Nullable String version,
      long after,
      String position) {
    this(rows, key, dropsOthers, version, after, position, DeleteLimit.UNLIMITED);
  }

  /** Refuses a key that rows cannot be matched by. */
  public static void requireKey(TableTarget table, TableSchema schema, List<String> key) {
    long fit =
        ColumnPath.all(schema.columns()).stream()
            .filter(path -> key.contains(path.toString()))
            .map(ColumnPath::spec)
            .filter(column -> !column.type().isNested())
            .filter(column -> column.type().kind() != ColumnType.Kind.DOUBLE)
            .count();
    if (key.isEmpty() || fit != key.size()) {
      throw ZferryException.setup(
          key
              + " cannot be the key of "
              + table.name()
              + ". The columns of a key must differ, and cannot be floating-point or nested.");
    }
  }

  /** The columns of a table's changes: its own, then the action and the order. */
  public static TableSchema schema(TableSchema table) {
    return new TableSchema(Stream.concat(table.columns().stream(), CONTROLS.stream()).toList());
  }

  public boolean isSnapshot() {
    return rows.table().mode() != Mode.APPEND;
  }

  /** What a snapshot does to a table of so many rows. One that is too much smaller is refused. */
  public RowChanges replacing(long tableRows) {
    long written = rows.expected().rowsWritten();
    limit.require(rows.table().name(), Math.max(0, tableRows - written), tableRows);
    return new RowChanges(written, 0, 0, tableRows);
  }

  /** The columns that reach the table. */
  public TableSchema tableSchema() {
    List<ColumnSpec> all = rows.schema().columns();
    return new TableSchema(all.subList(0, all.size() - (isSnapshot() ? 0 : CONTROLS.size())));
  }

  /** Whether this very run has made the merge. It is refused if another run has come between. */
  public boolean isMade(RunKey run, Optional<Position> present) {
    if (present.isPresent() && present.get().runKey().equals(run.text())) {
      return true;
    }
    if (Position.sequenceOf(present) != after) {
      throw overtaken();
    }
    return false;
  }

  public ZferryException overtaken() {
    return new ZferryException(
        ZferryException.Kind.SERVICE,
        "Another run changed table "
            + rows.table().name()
            + " after this one began. Run it again.");
  }
}
