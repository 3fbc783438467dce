package io.zferry.database.sink;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Takes one table's rows. */
public interface RowTarget {
  /** Called once, before any row. */
  void columns(List<TargetColumn> columns) throws SQLException;

  void row(List<Cell> cells) throws SQLException, IOException;

  /** Called after the last row. */
  void finish() throws SQLException, IOException;
}
