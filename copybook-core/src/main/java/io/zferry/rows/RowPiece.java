package io.zferry.rows;

import io.zferry.options.WriteOptions;
import io.zferry.schema.TableSchema;
import java.io.IOException;

/** A stretch of a source's rows that one thread or worker can read on its own. */
public interface RowPiece {
  /** The source's name, for messages. */
  String name();

  /** How many of the source's rows come before it. */
  long earlierRows();

  RowSource open() throws IOException;

  /** Opens it for a layout's columns, from which a source with no types takes its shape. */
  default RowSource openFor(TableSchema wanted, WriteOptions options) throws IOException {
    return open();
  }
}
