package io.zferry.rows;

import io.zferry.batch.StructColumn;
import io.zferry.options.WriteOptions;
import io.zferry.schema.TableSchema;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Rows in batches, in their own order and with their own types. */
public interface RowSource extends Closeable {
  TableSchema schema();

  /** The next rows, or null at the end. They are valid until the next call. */
  @Nullable StructColumn next() throws IOException;

  /** How to write these rows, given what the user asked for. */
  default WriteOptions adapt(WriteOptions options) {
    return options;
  }

  /** How many rows were passed over so far because they have no value in any cell. */
  default long emptyRows() {
    return 0;
  }
}
