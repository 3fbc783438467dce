package io.zferry.text;

import io.zferry.batch.StructColumn;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.OutputStream;

/** One JSON object a line. */
public final class JsonLinesWriter extends LinesWriter {
  private final JsonValue rows;

  public JsonLinesWriter(TableSchema schema, OutputStream out) {
    super(out);
    rows = new JsonValue(ColumnType.struct(schema.columns()));
  }

  @Override
  protected void writeLine(StructColumn batch, int row) {
    rows.write(batch, row, text);
    text.writeByte('\n');
  }
}
