package io.zferry.bqsh.encode;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.BytesBuilder;
import io.zferry.batch.Column;
import io.zferry.batch.StructColumn;
import io.zferry.encode.RecordSink;
import io.zferry.encode.WritePlan;
import io.zferry.run.table.QueryJson;
import io.zferry.run.table.QueryValue;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands a query's rows to the encoder as text, which keeps every digit. Nested values are JSON. */
public final class EncodedRows implements RowWriter {
  private final WritePlan plan;
  private final RecordSink records;

  private List<BytesBuilder> columns = List.of();
  private @Nullable Encoder encoder;
  private int held;

  public EncodedRows(WritePlan plan, RecordSink records) {
    this.plan = plan;
    this.records = records;
  }

  @Override
  public void columns(List<String> names) {
    columns = names.stream().map(name -> new BytesBuilder()).toList();
    TableSchema schema =
        new TableSchema(
            names.stream().map(name -> new ColumnSpec(name, ColumnType.TEXT, "")).toList());
    encoder = new Encoder(plan, schema, records);
  }

  @Override
  public void row(List<QueryValue> values) {
    for (int i = 0; i < values.size(); i++) {
      columns.get(i).add(text(values.get(i)));
    }
    if (++held == plan.batchRows()) {
      try {
        finish();
      } catch (IOException failed) {
        throw new UncheckedIOException(failed);
      }
    }
  }

  @Override
  public long finish() throws IOException {
    requireNonNull(encoder)
        .add(new StructColumn(columns.stream().<Column>map(BytesBuilder::build).toList(), held));
    held = 0;
    return encoder.rows();
  }

  static @Nullable String text(QueryValue value) {
    if (value instanceof QueryValue.Null) {
      return null;
    }
    return value instanceof QueryValue.Text text ? text.text() : QueryJson.of(value);
  }
}
