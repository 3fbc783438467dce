package io.zferry.warehouse;

import io.zferry.run.table.LoadRequest;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.io.File;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Inserts a load's files in their order and reconciles them, on as many threads as its width
 * allows.
 *
 * <p>DuckDB gives an ordered insert a second thread only where its memory limit is 16 MB for each
 * top-level column, far more than the thread uses, and it then fills that limit with the blocks
 * that it has written. So a large load goes in portions under a high limit, and a low one between
 * them empties the cache.
 */
final class DuckDbImport {
  /** The limit of every load already gives tables this narrow their threads. */
  private static final int FEW_COLUMNS = 24;

  /** Each thread holds 122,880 rows uncompressed, which is about a megabyte for each column. */
  private static final int COLUMNS_OF_ALL_THREADS = 1000;

  /** Only top-level columns raise the limit, and the cache that then fills takes memory too. */
  private static final int TOP_COLUMNS_OF_ALL_THREADS = 600;

  private static final long BYTES_A_COLUMN = 800 << 10;
  private static final long ASKED_BYTES_A_COLUMN = 16 << 20;
  private static final long BASE_BYTES = 256 << 20;
  private static final long THREAD_BYTES = 128 << 20;
  private static final long PORTION_BYTES_A_THREAD = 56 << 20;

  private DuckDbImport() {}

  /** Returns the reconciled count of {@code newRows}, the relation of the rows that it inserts. */
  static long run(DuckDbSession session, DuckDbTable table, LoadRequest load, String newRows)
      throws SQLException {
    return run(session, table, load, newRows, PORTION_BYTES_A_THREAD);
  }

  /** A load of less than a quarter of a portion reaches no limit, and is quicker on one thread. */
  static long run(
      DuckDbSession session, DuckDbTable table, LoadRequest load, String newRows, long portionBytes)
      throws SQLException {
    int columns = load.schema().columnCount();
    String insert = "INSERT INTO " + table.sql() + " BY NAME FROM ";
    if (columns <= FEW_COLUMNS) {
      session.execute(insert + DuckDbLoad.files(load));
      return DuckDbTotals.reconcile(session, newRows, load);
    }
    if (portions(load.files(), portionBytes).get(0).bytes < portionBytes / 4) {
      session.execute("SET threads = 1");
      session.execute(insert + DuckDbLoad.files(load));
      session.execute("RESET threads");
      return DuckDbTotals.reconcile(session, newRows, load);
    }
    // A list has any number of values in a row, so its columns need the higher limits.
    long lists = lists(load.schema().columns());
    int topColumns = lists > 0 ? columns : load.schema().columns().size();
    int affordable =
        Math.min(COLUMNS_OF_ALL_THREADS / columns, TOP_COLUMNS_OF_ALL_THREADS / topColumns);
    int threads = Math.max(1, Math.min(affordable, Runtime.getRuntime().availableProcessors()));
    session.execute("SET threads = " + threads);
    long threadBytes = (columns + lists) * BYTES_A_COLUMN;
    long low = BASE_BYTES + threadBytes;
    long working = low + (threads - 1) * (THREAD_BYTES + threadBytes);
    long asked = low + (threads - 1L) * topColumns * ASKED_BYTES_A_COLUMN;
    for (Portion portion :
        portions(load.files(), threads == 1 ? Long.MAX_VALUE : threads * portionBytes)) {
      session.memory().setUntilRestored(Math.max(working, asked));
      session.execute(insert + DuckDbLoad.files(portion.files));
      session.memory().setUntilRestored(low);
    }
    // The totals read every block back, which would fill the usual limit too.
    session.memory().setUntilRestored(lists > 0 ? asked : working);
    long rows = DuckDbTotals.reconcile(session, newRows, load);
    session.memory().restore(0);
    session.execute("RESET threads");
    return rows;
  }

  /** A list's offsets take about as much again as a column of values. */
  private static long lists(List<ColumnSpec> columns) {
    return columns.stream()
        .map(ColumnSpec::type)
        .mapToLong(type -> (type.kind() == ColumnType.Kind.LIST ? 1 : 0) + lists(type.fields()))
        .sum();
  }

  private record Portion(List<String> files, long bytes) {}

  /** Each but the last has at least so many bytes. */
  private static List<Portion> portions(List<String> files, long least) {
    List<Portion> portions = new ArrayList<>();
    long bytes = 0;
    for (int from = 0, to = 0; to < files.size(); ) {
      bytes += new File(files.get(to++)).length();
      if (bytes >= least || to == files.size()) {
        portions.add(new Portion(files.subList(from, to), bytes));
        from = to;
        bytes = 0;
      }
    }
    return portions;
  }
}
