package io.zferry.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.StructColumn;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import io.zferry.text.ByteSink;
import io.zferry.text.CellText;
import io.zferry.text.JsonValue;
import io.zferry.text.LinesWriter;
import io.zferry.text.QuotedText;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/** RFC 4180 with a header row. NULL is an empty field, and the empty string is {@code ""}. */
final class CsvFileWriter extends LinesWriter {
  private final ColumnType[] types;
  private final JsonValue[] json;
  private final ByteSink cell = new ByteSink();

  CsvFileWriter(TableSchema schema, OutputStream out) {
    super(out);
    types = schema.columns().stream().map(ColumnSpec::type).toArray(ColumnType[]::new);
    json = Arrays.stream(types).map(JsonValue::new).toArray(JsonValue[]::new);
    for (ColumnSpec column : schema.columns()) {
      writeGuarded(column.name());
      text.writeByte(',');
    }
    endLine();
  }

  @Override
  protected void writeLine(StructColumn batch, int row) {
    List<Column> fields = batch.fields();
    for (int i = 0; i < types.length; i++) {
      Column column = fields.get(i);
      if (!column.isNull(row)) {
        writeCell(i, column, row);
      }
      text.writeByte(',');
    }
    endLine();
  }

  private void endLine() {
    text.bytes()[text.size() - 1] = '\r';
    text.writeByte('\n');
  }

  private void writeCell(int index, Column column, int row) {
    ColumnType type = types[index];
    if (column instanceof BytesColumn texts
        && (type.kind() == ColumnType.Kind.TEXT || texts.lengths()[row] == 0)) {
      int start = texts.starts()[row];
      int length = texts.lengths()[row];
      if (SpreadsheetText.mayRun(texts.data(), start, start + length)) {
        writeGuarded(texts.text(row));
      } else {
        QuotedText.csv(texts.data(), start, length, text);
      }
    } else if (type.isNested()) {
      cell.resize(0);
      json[index].write(column, row, cell);
      QuotedText.csv(cell.bytes(), 0, cell.size(), text);
    } else {
      CellText.write(type, column, row, text);
    }
  }

  private void writeGuarded(String value) {
    byte[] bytes = SpreadsheetText.guarded(value).getBytes(UTF_8);
    cell.resize(0);
    cell.write(bytes, 0, bytes.length);
    QuotedText.csv(cell.bytes(), 0, cell.size(), text);
  }
}
