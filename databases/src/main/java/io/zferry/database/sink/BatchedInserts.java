package io.zferry.database.sink;

import static java.util.Objects.requireNonNull;

import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.error.ZferryException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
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
    columns = chosen;
    String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
    insert =
        target
            .connection()
            .prepareStatement(
                "INSERT INTO "
                    + table.sql()
                    + " ("
                    + TargetColumn.list(columns)
                    + ") VALUES ("
                    + marks
                    + ")");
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
    readBack.require(target.connection(), table);
  }

  private void send() throws SQLException {
    if (IntStream.of(requireNonNull(insert).executeBatch()).anyMatch(count -> count == 0)) {
      throw ZferryException.data(
          table + " dropped a row without an error, as a trigger or rule may.");
    }
    waiting = 0;
    bytes = 0;
  }
}
