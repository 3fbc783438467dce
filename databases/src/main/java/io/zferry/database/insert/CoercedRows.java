package io.zferry.database.insert;

import static io.zferry.error.OptionRef.option;
import static java.util.Objects.requireNonNull;

import io.zferry.database.jdbc.BitData;
import io.zferry.database.jdbc.Database;
import io.zferry.database.sink.Cell;
import io.zferry.database.sink.CheckedRows;
import io.zferry.database.sink.RowTarget;
import io.zferry.database.sink.TargetColumn;
import io.zferry.database.sink.TargetTable;
import io.zferry.error.ZferryException;
import io.zferry.run.table.QueryResults;
import io.zferry.run.table.QueryValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Matches a query's columns to a table's by name, and fits each value to its column. */
final class CoercedRows implements QueryResults {
  private final Database database;
  private final TargetTable table;
  private final BitData bitData;
  private final RowTarget target;
  private List<ValueCoercer> coercers = List.of();
  private @Nullable CheckedRows rows;

  CoercedRows(Database database, TargetTable table, BitData bitData, RowTarget target) {
    this.bitData = bitData;
    this.database = database;
    this.table = table;
    this.target = target;
  }

  @Override
  public void columns(List<String> names) {
    List<TargetColumn> columns = table.named(names);
    List<String> unstated =
        columns.stream()
            .filter(
                column ->
                    BitData.isUntagged(column.typeName()) && !bitData.covers(column.name(), true))
            .map(TargetColumn::name)
            .toList();
    if (!unstated.isEmpty()) {
      throw ZferryException.setup(
          "In %s, these columns have no code page, and may hold text or bytes: %s. Use %s for text, or %s.",
          table.name(),
          String.join(", ", unstated),
          option("bit-data", "[COLUMN=]PAGE"),
          option("bit-data", "[COLUMN=]bytes"));
    }
    coercers = columns.stream().map(column -> new ValueCoercer(column, bitData)).toList();
    rows = new CheckedRows(database, table.name(), columns, target);
  }

  @Override
  public void row(List<QueryValue> values) {
    CheckedRows checked = requireNonNull(rows);
    List<Cell> cells = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      try {
        cells.add(coercers.get(i).fit(values.get(i)));
      } catch (ZferryException valueError) {
        throw checked.valueError(i, values.get(i), valueError.text());
      }
    }
    checked.add(cells);
  }

  /** Ends the table, and gives the number of its rows. */
  long finish() {
    if (rows == null) {
      throw ZferryException.setup("The SQL for " + table.name() + " is not a query.");
    }
    return rows.finish();
  }
}
