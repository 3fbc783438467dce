package io.zferry.bqsh.encode;

import io.zferry.run.table.QueryResults;
import java.io.IOException;

/** Writes a query's rows as records. */
public interface RowWriter extends QueryResults {
  /** Writes what is still held, and gives the number of rows taken. */
  long finish() throws IOException;
}
