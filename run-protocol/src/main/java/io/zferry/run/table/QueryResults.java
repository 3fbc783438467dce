package io.zferry.run.table;

import java.util.List;

/** Receives a query's answer as it arrives. A statement that has no result calls neither method. */
public interface QueryResults {
  /** Called once, before any row. */
  void columns(List<String> names);

  void row(List<QueryValue> values);
}
