package io.zferry.database.insert;

import static io.zferry.error.OptionRef.option;

import io.zferry.database.jdbc.Catalog;
import io.zferry.database.jdbc.Db2Platform;
import io.zferry.database.sink.BatchedInserts;
import io.zferry.database.sink.RowTarget;
import io.zferry.database.sink.TargetDatabase;
import io.zferry.database.sink.TargetTable;
import io.zferry.error.ZferryException;
import io.zferry.files.CommitGate;
import io.zferry.files.ScratchFolder;
import io.zferry.print.Wording;
import io.zferry.run.table.QueryValue;
import io.zferry.warehouse.Selection;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs an {@link InsertJob}. It starts no pipeline, because a runner may repeat a step. */
public final class Insert {
  private final InsertJob job;
  private final TargetDatabase target;
  private final Connection connection;
  private final Consumer<String> report;
  private final Map<String, QueryValue> values = new LinkedHashMap<>();

  Insert(InsertJob job, TargetDatabase target, Consumer<String> report) {
    this.job = job;
    this.target = target;
    connection = target.connection();
    this.report = report;
  }

  /** Tells {@code report} of each table once its rows are there to stay. */
  public static void run(InsertJob job, Consumer<String> report) throws IOException {
    try (TargetDatabase target = TargetDatabase.open(job.database(), Map.of())) {
      new Insert(job, target, report).run();
    } catch (SQLException failed) {
      throw job.database().failure("Inserting", failed);
    }
  }

  void run() throws SQLException, IOException {
    boolean isZos = Db2Platform.of(connection) == Db2Platform.ZOS;
    boolean loads = job.method() == null ? isZos : job.method() == InsertJob.Method.LOAD;
    if (loads && !isZos) {
      throw ZferryException.setup("%s needs Db2 for z/OS.", option("method", "load"));
    }
    if (loads && !job.before().isEmpty()) {
      throw ZferryException.setup(
          "LOAD runs outside any transaction, so %s could not be rolled back. Use %s.",
          option("before"), option("method", "insert"));
    }
    if (job.dryRun() && !job.before().isEmpty()) {
      throw ZferryException.setup(
          "%s cannot be used with %s, because not every database can roll it back.",
          option("dry-run"), option("before"));
    }
    prepare();
    if (loads) {
      load();
    } else {
      insert();
    }
  }

  private void prepare() throws SQLException {
    if (!job.before().isEmpty()) {
      for (InsertJob.Table wanted : job.tables()) {
        target.requireTransactions(new Catalog(connection).parse(wanted.name()));
      }
    }
    for (String sql : job.before()) {
      target.execute(sql);
    }
    for (Map.Entry<String, String> value : job.values().entrySet()) {
      values.put(value.getKey(), TargetValues.read(target, value.getKey(), value.getValue()));
    }
  }

  private void insert() throws SQLException {
    List<String> done = new ArrayList<>();
    for (InsertJob.Table wanted : job.tables()) {
      TargetTable table = TargetTable.read(connection, wanted.name());
      long rows = fill(wanted, table, new BatchedInserts(target, table.name()));
      done.add(counted(job.dryRun() ? "Would insert" : "Inserted", rows, table));
    }
    if (!job.dryRun()) {
      CommitGate.pass();
      connection.commit();
    }
    done.forEach(report);
  }

  private record Ready(TargetTable table, LoadFile file, LoadStatement statement) {}

  /** Every row of every table is checked before the first is sent. */
  private void load() throws SQLException, IOException {
    String prefix =
        job.workPrefix() != null ? job.workPrefix() : connection.getMetaData().getUserName();
    try (ScratchFolder folder = ScratchFolder.temporary()) {
      List<Ready> loads = new ArrayList<>();
      for (InsertJob.Table wanted : job.tables()) {
        TargetTable table = TargetTable.read(connection, wanted.name());
        // The utility would wait for this connection's own claims.
        connection.commit();
        try (LoadFile file = new LoadFile(Path.of(folder.path(), loads.size() + ".del"))) {
          fill(wanted, table, file);
          loads.add(new Ready(table, file, LoadStatement.of(table.name(), file, prefix)));
        }
      }
      for (Ready load : loads) {
        send(load);
      }
    }
  }

  private void send(Ready load) throws SQLException {
    long records = load.file().records();
    if (job.dryRun()) {
      report.accept(counted("Would load", records, load.table()) + "\n" + load.statement().text());
      return;
    }
    CommitGate.pass();
    // The last record marks the file's end, so no rows make no file.
    List<String> restrictions =
        records == 0
            ? List.of()
            : Db2Load.run(connection, load.table().name(), load.file(), load.statement());
    report.accept(counted("Loaded", records, load.table()));
    restrictions.forEach(report);
    connection.commit();
  }

  private long fill(InsertJob.Table wanted, TargetTable table, RowTarget sink) {
    CoercedRows rows = new CoercedRows(job.database(), table, job.bitData(), sink);
    job.warehouse().select(new Selection(wanted.sql(), job.files(), values), rows);
    return rows.finish();
  }

  private static String counted(String verb, long rows, TargetTable table) {
    return verb + " " + Wording.count(rows, "row") + " into " + table.name() + ".";
  }
}
