package io.zferry.database.source;

import java.sql.SQLException;
import java.util.List;

/** A query's rows, on their way into the columns of a batch. */
sealed interface Rows extends AutoCloseable permits JdbcRows, PostgresRows {
  int END = -1;

  /**
   * Puts the next row at a place in the batch. Returns about how many bytes it has, or END.
   *
   * @param bad gets each value that cannot be read, which becomes NULL
   */
  int read(int row, List<BadRow> bad) throws SQLException;

  /** Says how many rows the next batch has room for. */
  default void expect(int rows) throws SQLException {}

  @Override
  void close() throws SQLException;
}
