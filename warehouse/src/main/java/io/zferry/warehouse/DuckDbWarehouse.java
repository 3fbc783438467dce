package io.zferry.warehouse;

import static java.util.Objects.requireNonNull;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.format.FileFormat;
import io.zferry.rows.RowSet;
import io.zferry.run.finish.TargetId;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.table.Changes;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.MergeResult;
import io.zferry.run.table.Position;
import io.zferry.run.table.QueryResults;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.TableSchema;
import io.zferry.warehouse.DuckDbSession.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * An embedded DuckDB file. One transaction stages, reconciles and publishes all of a run's tables
 * and notes the run's key, so rows are written once and a failure leaves no trace.
 */
public final class DuckDbWarehouse implements Warehouse {
  private static final long serialVersionUID = 1L;

  private static final AtomicBoolean WARMING = new AtomicBoolean();

  private final String file;

  public DuckDbWarehouse(String file) {
    this.file = file;
  }

  /** Starts to load the driver's native library, so that other start-up work hides its cost. */
  public static void warmUp() {
    if (WARMING.getAndSet(true)) {
      return;
    }
    Thread thread = new Thread(DuckDbSession::loadDriver, "duckdb-warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public FileFormat format() {
    return FileFormat.PARQUET;
  }

  @Override
  public void check(TableTarget target, TableSchema schema) {
    DuckDbTable table = new DuckDbTable(target, schema);
    if (Files.exists(writablePath())) {
      reading(table::check);
    }
  }

  @Override
  public List<Long> load(String runKey, List<LoadRequest> deliveries) {
    return writing(deliveries, new DuckDbLoad(new RunKey(runKey), deliveries)::run);
  }

  @Override
  public List<RowChanges> update(String runKey, List<LoadRequest> loads) {
    return writing(
        loads, session -> new DuckDbUpdate(session, file).run(new RunKey(runKey), loads));
  }

  @Override
  public Optional<Position> position(String table) {
    return positions(List.of(table)).get(0);
  }

  // To open the file, and to close it after a write, takes longer than a small table's merge.
  @Override
  public List<Optional<Position>> positions(List<String> tables) {
    if (tables.isEmpty() || !Files.exists(path())) {
      return Collections.nCopies(tables.size(), Optional.empty());
    }
    return reading(
        session -> {
          List<Optional<Position>> positions = new ArrayList<>();
          for (String table : tables) {
            positions.add(DuckDbMerge.position(session, DuckDbTable.named(table)));
          }
          return positions;
        });
  }

  @Override
  public List<MergeResult> mergeEach(String runKey, List<Changes> tables) {
    return writing(
        tables.stream().map(Changes::rows).toList(),
        session -> {
          List<MergeResult> results = new ArrayList<>();
          for (Changes changes : tables) {
            results.add(new DuckDbMerge(session, file, changes).run(new RunKey(runKey)));
          }
          return results;
        });
  }

  @Override
  public MergeResult merge(String runKey, Changes changes) {
    return writing(
        List.of(changes.rows()),
        session -> new DuckDbMerge(session, file, changes).run(new RunKey(runKey)));
  }

  private interface Work<T> {
    T in(DuckDbSession session) throws SQLException, IOException;
  }

  private <T> T writing(List<LoadRequest> deliveries, Work<T> work) {
    int widest = deliveries.stream().mapToInt(each -> each.schema().columnCount()).max().orElse(0);
    return run(
        writablePath(),
        Access.WRITE,
        session -> {
          session.memory().limit(widest);
          return work.in(session);
        });
  }

  /** With no file, SQL that needs no table can still run. */
  private <T> T reading(Work<T> work) {
    return run(path(), Files.exists(path()) ? Access.READ : Access.NONE, work);
  }

  private <T> T run(Path path, Access access, Work<T> work) {
    try (DuckDbSession session = DuckDbFiles.open(path, access)) {
      return work.in(session);
    } catch (SQLException e) {
      DuckDbFiles.detach();
      throw access == Access.NONE ? DuckDbErrors.withNoFile(file, e) : DuckDbErrors.worded(file, e);
    } catch (IOException e) {
      throw FileStores.failure(e);
    }
  }

  @Override
  public void query(String sql, QueryResults out) {
    if (sql.isBlank()) {
      throw ZferryException.setup("The query is empty.");
    }
    Path path = path();
    boolean exists = Files.exists(path);
    try {
      try {
        // Readers share the file, so a write lock is taken only by a statement that needs it.
        query(path, exists ? Access.READ : Access.NONE, sql, out);
      } catch (SQLException e) {
        if (!exists || !DuckDbErrors.isRefusedWrite(e)) {
          throw e;
        }
        query(path, Access.WRITE, sql, out);
      }
    } catch (SQLException e) {
      throw exists ? DuckDbErrors.worded(file, e) : DuckDbErrors.withNoFile(file, e);
    }
  }

  @Override
  public void select(Selection selection, QueryResults out) {
    boolean exists = Files.exists(path());
    try (DuckDbSession session =
        DuckDbFiles.openAlone(path(), exists ? Access.READ : Access.NONE)) {
      DuckDbSelection.run(session, selection, out);
    } catch (SQLException e) {
      throw exists || !selection.files().isEmpty()
          ? DuckDbErrors.worded(exists ? file : "the query", e)
          : DuckDbErrors.withNoFile(file, e);
    }
  }

  private static void query(Path path, Access access, String sql, QueryResults out)
      throws SQLException {
    try (DuckDbSession session = DuckDbFiles.openAlone(path, access)) {
      DuckDbResults.stream(session, sql, out);
    }
  }

  private Path writablePath() {
    Path path = path();
    Path folder = requireNonNull(path.getParent());
    if (!Files.isDirectory(folder)) {
      throw ZferryException.setup("Cannot create " + file + ": there is no folder " + folder + ".");
    }
    if (!Files.isWritable(folder) || Files.exists(path) && !Files.isWritable(path)) {
      throw ZferryException.setup("There is no permission to write " + file + " or its folder.");
    }
    return path;
  }

  /**
   * DuckDB reads a prefix such as {@code md:} as a network service, but not in an absolute path.
   */
  private Path path() {
    try {
      Path path = Path.of(file).toAbsolutePath();
      if (!file.contains("://") && !Files.isDirectory(path)) {
        return path;
      }
    } catch (InvalidPathException e) {
      throw ZferryException.setup("The warehouse's file name is not valid: " + e.getMessage());
    }
    throw ZferryException.setup(
        "The warehouse must be bigquery or a local file such as zferry.duckdb, not " + file + ".");
  }

  @Override
  public RowSet readQuery(String sql) {
    return reading(session -> DuckDbRows.of(session, "the query", sql));
  }

  @Override
  public RowSet readTable(String table) {
    return reading(
        session -> DuckDbRows.of(session, table, "FROM " + DuckDbTable.named(table).sql()));
  }

  @Override
  public TargetId identify(String table) {
    return TargetId.table(FileStores.nameOf(file), table);
  }

  /** Whatever fails is rolled back. */
  @Override
  public boolean isUnchangedAfter(Failure failure) {
    return true;
  }
}
