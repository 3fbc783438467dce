package io.zferry.database.sink;

import static java.util.Objects.requireNonNull;

import io.zferry.database.jdbc.Db2Platform;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.database.jdbc.ValueWarnings;
import io.zferry.error.ZferryException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Inserts rows in batches, in the caller's transaction. Closing the connection frees its statement.
 */
public final class BatchedInserts implements RowTarget {
  private static final int BATCH_ROWS = 1024;
  private static final int BATCH_BYTES = 4 << 20;

  private final TargetDatabase target;
  private final SqlDialect dialect;
  private final SqlTable table;
  private final ReadBack readBack = new ReadBack();
  private List<TargetColumn> columns = List.of();
  private @Nullable PreparedStatement insert;
  private long rows;
  private int waiting;
  private long bytes;

  public BatchedInserts(TargetDatabase target, SqlTable table) {
    this.target = target;
    this.table = table;
    dialect = target.dialect();
  }

  @Override
  public void columns(List<TargetColumn> chosen) throws SQLException {
    target.requireTransactions(table);
    columns = chosen;
    boolean overrides =
        switch (dialect) {
          case POSTGRESQL, H2, IBM_I -> givesIdentity();
          case DB2 -> givesIdentity() && Db2Platform.of(target.connection()) == Db2Platform.IBM_I;
          default -> false;
        };
    allowIdentity("ON");
    insert =
        target
            .connection()
            .prepareStatement(
                String.format(
                    Locale.ROOT,
                    "INSERT INTO %s (%s) %sVALUES (%s)",
                    table.sql(),
                    TargetColumn.list(table, columns),
                    overrides ? "OVERRIDING SYSTEM VALUE " : "",
                    String.join(", ", Collections.nCopies(columns.size(), "?"))));
  }

  private boolean givesIdentity() {
    return columns.stream().anyMatch(column -> column.generation() == Generation.IDENTITY);
  }

  /** SQL Server allows it for one table at a time. */
  private void allowIdentity(String setting) throws SQLException {
    if (dialect == SqlDialect.SQL_SERVER && givesIdentity()) {
      target.execute("SET IDENTITY_INSERT " + table.sql() + " " + setting);
    }
  }

  @Override
  public void row(List<Cell> cells) throws SQLException {
    PreparedStatement statement = requireNonNull(insert);
    rows++;
    for (int i = 0; i < cells.size(); i++) {
      Cell cell = cells.get(i);
      cell.bind(statement, i + 1, dialect);
      bytes += cell.size();
      if (cell instanceof Cell.Text text) {
        readBack.sent(columns.get(i), text.text(), rows);
      }
    }
    statement.addBatch();
    if (++waiting == BATCH_ROWS || bytes > BATCH_BYTES) {
      send();
    }
  }

  /** How many rows wait for their batch to fill. */
  public int waiting() {
    return waiting;
  }

  @Override
  public void finish() throws SQLException {
    if (waiting > 0) {
      send();
    }
    requireNonNull(insert).close();
    allowIdentity("OFF");
    readBack.require(target.connection(), table);
  }

  private void send() throws SQLException {
    if (IntStream.of(requireNonNull(insert).executeBatch()).anyMatch(count -> count == 0)) {
      throw ZferryException.data(
          table + " dropped a row without an error, as a trigger or rule may.");
    }
    ValueWarnings.require(
        insert.getWarnings(),
        dialect,
        table.toString(),
        columns.stream().map(TargetColumn::name).toList());
    insert.clearWarnings();
    waiting = 0;
    bytes = 0;
  }
}
