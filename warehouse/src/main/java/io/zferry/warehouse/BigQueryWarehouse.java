package io.zferry.warehouse;

import static io.zferry.error.OptionRef.option;

import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.bigquery.BigQueryClient;
import io.zferry.cloud.bigquery.BigQueryLoader;
import io.zferry.cloud.bigquery.BigQueryMerge;
import io.zferry.cloud.bigquery.BigQueryUpdate;
import io.zferry.cloud.bigquery.Queries;
import io.zferry.cloud.bigquery.ReadOnlySql;
import io.zferry.cloud.bigquery.ReadableTable;
import io.zferry.cloud.bigquery.StatsTable;
import io.zferry.cloud.bigquery.TableName;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.files.CommitGate;
import io.zferry.format.FileFormat;
import io.zferry.rows.RowSet;
import io.zferry.run.finish.TargetId;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.stats.RunStats;
import io.zferry.run.table.Changes;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.MergeResult;
import io.zferry.run.table.Position;
import io.zferry.run.table.QueryResults;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.TableSchema;
import io.zferry.warehouse.storageread.StorageRead;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** BigQuery, loaded from ORC files in Cloud Storage. */
public final class BigQueryWarehouse implements Warehouse {
  private static final long serialVersionUID = 1L;

  private final GoogleAccess access;
  private final GoogleAccess readAccess;
  private final String project;
  private final @Nullable String dataset;
  private final @Nullable String location;
  private final boolean allowRestricted;

  public BigQueryWarehouse(
      GoogleAccess access, String project, @Nullable String dataset, @Nullable String location) {
    this(access, access, project, dataset, location, false);
  }

  private BigQueryWarehouse(
      GoogleAccess access,
      GoogleAccess readAccess,
      String project,
      @Nullable String dataset,
      @Nullable String location,
      boolean allowRestricted) {
    this.allowRestricted = allowRestricted;
    this.access = access;
    this.readAccess = readAccess;
    this.project = project;
    this.dataset = dataset;
    this.location = location;
  }

  @Override
  public FileFormat format() {
    return FileFormat.ORC;
  }

  @Override
  public void check(TableTarget table, TableSchema schema) {
    new BigQueryLoader(client()).check(table, schema);
  }

  @Override
  public List<Long> load(String runKey, List<LoadRequest> deliveries) {
    CommitGate.pass();
    return new BigQueryLoader(client()).load(new RunKey(runKey), deliveries);
  }

  @Override
  public List<RowChanges> update(String runKey, List<LoadRequest> loads) {
    CommitGate.pass();
    return new BigQueryUpdate(client()).run(new RunKey(runKey), loads);
  }

  @Override
  public Optional<Position> position(String table) {
    return new BigQueryMerge(client(), table).position();
  }

  @Override
  public MergeResult merge(String runKey, Changes changes) {
    CommitGate.pass();
    return new BigQueryMerge(client(), changes.rows().table().name())
        .merge(new RunKey(runKey), changes);
  }

  @Override
  public void query(String sql, QueryResults out) {
    new Queries(client()).run(sql, Map.of(), true, out);
  }

  @Override
  public void select(Selection selection, QueryResults out) {
    if (!selection.files().isEmpty()) {
      throw ZferryException.setup(
          "BigQuery cannot read a file that %s names. Load the file into a table, or leave out %s.",
          option("csv"), option("warehouse", "bigquery"));
    }
    ReadOnlySql.requireAtEnd(selection.sql());
    new Queries(client()).run(selection.sql(), selection.values(), allowRestricted, out);
  }

  /** Adds a row to the stats table for each table of a run, once however often it is called. */
  public void record(String statsTable, String runKey, RunStats stats) {
    new StatsTable(client(), statsTable).record(new RunKey(runKey), stats);
  }

  public GoogleAccess access() {
    return access;
  }

  BigQueryClient client() {
    return new BigQueryClient(access, project, dataset, location);
  }

  /** The same warehouse, with a private endpoint of the Storage Read API's own if one is given. */
  public BigQueryWarehouse readingAt(@Nullable String endpoint) {
    return endpoint == null
        ? this
        : new BigQueryWarehouse(
            access, access.movedTo(endpoint), project, dataset, location, allowRestricted);
  }

  @Override
  public BigQueryWarehouse allowingRestricted(boolean allowed) {
    return new BigQueryWarehouse(access, readAccess, project, dataset, location, allowed);
  }

  @Override
  public RowSet readQuery(String sql) {
    return new StorageRead(readAccess, project)
        .rows("the query", ReadableTable.ofQuery(client(), sql, allowRestricted));
  }

  @Override
  public RowSet readTable(String table) {
    return new StorageRead(readAccess, project)
        .rows(table, ReadableTable.ofTable(client(), table, allowRestricted));
  }

  @Override
  public TargetId identify(String table) {
    TableName name = TableName.parse(table, project, dataset);
    return TargetId.table(name.project() + "." + name.dataset(), name.table());
  }

  /** A job whose end was not seen may still have succeeded. */
  @Override
  public boolean isUnchangedAfter(Failure failure) {
    return failure.kind() == ZferryException.Kind.DATA
        || failure.kind() == ZferryException.Kind.SETUP;
  }
}
