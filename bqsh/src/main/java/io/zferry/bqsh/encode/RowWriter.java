package io.zferry.bqsh.encode;

import io.zferry.run.table.QueryResults;
import java.io.IOException;

/** Writes a query's rows as records. */
public interface RowWriter extends QueryResults {
  /** Writes any buffered rows, and returns the number of rows received. */
  long finish() throws IOException;
}
