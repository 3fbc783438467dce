package io.zferry.database.sink;

import io.zferry.database.jdbc.Database;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.print.TextEncoder;
import io.zferry.run.table.QueryJson;
import io.zferry.run.table.QueryValue;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;

/** Numbers the rows for a table, and passes on those whose text and bytes its columns can hold. */
public final class CheckedRows {
  private static final int VALUE_SHOWN = 60;

  private final Database database;
  private final SqlTable table;
  private final List<TargetColumn> columns;
  private final RowTarget target;
  private final int[] longest;
  private long rows;

  public CheckedRows(
      Database database, SqlTable table, List<TargetColumn> columns, RowTarget target) {
    this.database = database;
    this.table = table;
    this.columns = columns;
    this.target = target;
    longest = columns.stream().mapToInt(TargetColumn::longest).toArray();
    call(() -> target.columns(columns));
  }

  public void add(List<Cell> cells) {
    for (int i = 0; i < cells.size(); i++) {
      if (cells.get(i) instanceof Cell.Text text) {
        checkText(i, text.text());
      } else if (cells.get(i) instanceof Cell.Bytes bytes) {
        checkLength(i, bytes.size(), "bytes", () -> QueryValue.of(bytes.array()));
      }
    }
    rows++;
    call(() -> target.row(cells));
  }

  private void checkText(int column, String text) {
    TargetPage page = columns.get(column).page();
    if (text.indexOf(0) >= 0 && database.dialect() == SqlDialect.POSTGRESQL) {
      throw valueError(
          column,
          new QueryValue.Text(text),
          Message.plain("PostgreSQL's text has no character U+0000"));
    }
    try {
      String unit = page.countsBytes() ? "bytes" : "characters";
      checkLength(column, page.length(text), unit, () -> new QueryValue.Text(text));
    } catch (TextEncoder.Unmappable lacking) {
      throw valueError(column, new QueryValue.Text(text), Message.of("%s", lacking.getMessage()));
    }
  }

  /** A database cuts off the spaces that it has no room for, and reports no error. */
  private void checkLength(int column, int length, String unit, Supplier<QueryValue> value) {
    if (length > longest[column]) {
      throw valueError(
          column,
          value.get(),
          Message.of("it has %d %s. To shorten it, do so in the query", length, unit));
    }
  }

  /** The error for a value in the row that is to be added next. */
  public ZferryException valueError(int column, QueryValue value, Message reason) {
    String json = QueryJson.of(value);
    return ZferryException.data(
        "%s, row %d of the query: %s does not fit %s: %s.",
        table,
        rows + 1,
        json.length() > VALUE_SHOWN ? json.substring(0, VALUE_SHOWN) + "..." : json,
        columns.get(column),
        reason);
  }

  /** Ends the table, and gives the number of its rows. */
  public long finish() {
    call(target::finish);
    return rows;
  }

  private interface Call {
    void run() throws SQLException, IOException;
  }

  private void call(Call call) {
    try {
      call.run();
    } catch (SQLException refused) {
      throw database.failure(
          "Inserting into " + table + ", by row " + rows + " of the query,", refused);
    } catch (IOException failed) {
      throw FileStores.failure(failed);
    }
  }
}
