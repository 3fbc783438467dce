package io.zferry.warehouse;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.StructColumn;
import io.zferry.convert.NotConvertible;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.input.CsvRows;
import io.zferry.options.DecimalMark;
import io.zferry.schema.ColumnSpec;
import java.io.IOException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.duckdb.DuckDBAppender;

/** Copies a CSV file into a temporary table. It reads the file twice: for types, and for rows. */
final class DuckDbCsv {
  private final CsvTable file;
  private final List<CsvColumn> columns = new ArrayList<>();
  private final StringJoiner definition = new StringJoiner(", ", " (", ")");
  private long rows;

  private DuckDbCsv(CsvTable file) {
    this.file = file;
  }

  static void load(DuckDbSession session, CsvTable file) throws IOException, SQLException {
    DuckDbCsv csv = new DuckDbCsv(file);
    csv.survey();
    session.execute("CREATE TEMP TABLE " + SqlNames.quoted(file.name()) + csv.definition);
    try (DuckDBAppender table = session.temporaryAppender(file.name())) {
      if (csv.copy(table) == csv.rows) {
        return;
      }
    } catch (NotConvertible | ArithmeticException | DateTimeException changed) {
      // Every value was good in the first reading.
    }
    throw ZferryException.data(file.path() + " changed while it was read.");
  }

  private void survey() throws IOException {
    try (CsvRows source = file.open()) {
      DecimalMark mark = Objects.requireNonNullElse(file.mark(), source.decimalMark());
      List<String> names = source.schema().columns().stream().map(ColumnSpec::name).toList();
      names.forEach(
          name ->
              columns.add(
                  new CsvColumn(mark, file.textColumns().contains(name.toLowerCase(Locale.ROOT)))));
      for (StructColumn batch = source.next(); batch != null; batch = source.next()) {
        for (int i = 0; i < columns.size(); i++) {
          BytesColumn cells = (BytesColumn) batch.fields().get(i);
          for (int row = 0; row < batch.size(); row++) {
            columns.get(i).see(cells.isNull(row) ? "" : cells.text(row), rows + row + 1);
          }
        }
        rows += batch.size();
      }
      for (int i = 0; i < columns.size(); i++) {
        Optional<Message> doubt = columns.get(i).doubt();
        if (doubt.isPresent()) {
          throw ZferryException.data("%s, column %s: %s.", file.path(), names.get(i), doubt.get());
        }
        definition.add(SqlNames.quoted(names.get(i)) + " " + columns.get(i).type());
      }
    }
  }

  private long copy(DuckDBAppender table) throws IOException, SQLException, NotConvertible {
    long copied = 0;
    try (CsvRows source = file.open()) {
      for (StructColumn batch = source.next(); batch != null; batch = source.next()) {
        for (int row = 0; row < batch.size(); row++, copied++) {
          table.beginRow();
          for (int i = 0; i < columns.size(); i++) {
            BytesColumn cells = (BytesColumn) batch.fields().get(i);
            if (cells.isNull(row)) {
              table.appendNull();
            } else {
              columns.get(i).append(cells.text(row), table);
            }
          }
          table.endRow();
        }
      }
    }
    // The appender's close hides a failure to write its last rows.
    table.flush();
    return copied;
  }
}
