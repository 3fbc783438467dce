package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import io.zferry.error.ZferryException;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.table.Changes;
import io.zferry.run.table.FirstRow;
import io.zferry.run.table.MergeResult;
import io.zferry.run.table.MergeStatements;
import io.zferry.run.table.Position;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.SqlDialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Merges ORC files into one table by key, in the transaction that moves its position. */
public final class BigQueryMerge {
  private final BigQueryClient client;
  private final TableName name;
  private final Jobs jobs;
  private final BigQueryPositions positions;

  public BigQueryMerge(BigQueryClient client, String table) {
    this.client = client;
    name = client.name(table);
    jobs = client.jobsNear(name);
    positions = new BigQueryPositions(client, name, jobs);
  }

  public Optional<Position> position() {
    return positions.read();
  }

  /** Makes the merge unless this run has, or returns the lowest stale version and makes none. */
  public MergeResult merge(RunKey run, Changes changes) {
    String series = new PositionLabel(new TableChanges(client, jobs, name)).open();
    if (changes.isMade(run, position())) {
      return MergeResult.MADE_EARLIER;
    }
    String publishing = Jobs.name(run, "publish", name);
    if (changes.isCopy() && jobs.succeeded(publishing).isPresent()) {
      commit(run, series, changes, RowChanges.NONE, List.of());
      return MergeResult.MADE_EARLIER;
    }
    changes.rows().files().forEach(BigQueryLoader::requireOneObject);
    TargetSnapshot target = target(changes);
    StagedLoad load = new StagedLoad(client, jobs, changes.rows(), target);
    try {
      load.stage(run);
      if (changes.isSnapshot()) {
        load.requireNoneExpired();
      } else {
        load.requireNoneExpired(Changes.ACTION + " = " + Changes.UPSERT);
      }
      Table existing = target.existing();
      String everyRow =
          existing == null ? "TRUE" : Partitioning.everyRow(existing, "zferry_target");
      MergeStatements sql =
          new MergeStatements(
              changes, SqlDialect.BIGQUERY, name.sql(), load.staging().sql(), everyRow);
      sql.requireSoundKeys(this::scalar);
      RowChanges replaced =
          changes.isSnapshot()
              ? changes.replacing(existing == null ? 0 : TargetSnapshot.rows(existing))
              : RowChanges.NONE;
      if (target.rebuilt() || changes.isCopy()) {
        // A transaction holds no DDL and no copy job, so the position follows in the next step.
        load.publish(publishing);
        return commit(run, series, changes, replaced, List.of());
      }
      load.prepareTarget(changes.tableSchema());
      if (changes.isSnapshot()) {
        Publication whole = existing == null ? Publication.INSERT : Publication.MERGE;
        return commit(
            run,
            series,
            changes,
            replaced,
            List.of(whole.job(load.staging(), target).getQuery().getQuery()));
      }
      Optional<String> stale = sql.lowestStale(this::scalar);
      return stale.isPresent()
          ? new MergeResult(null, stale)
          : commit(
              run, series, changes, sql.count(this::query).allowed(changes), List.of(sql.merge()));
    } finally {
      load.discard();
    }
  }

  private TargetSnapshot target(Changes changes) {
    Table table = client.find(name).orElse(null);
    if (table != null && !changes.isSnapshot()) {
      Set<String> staged = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      changes.tableSchema().columns().forEach(column -> staged.add(column.name()));
      List<TableFieldSchema> fields = new ArrayList<>(BigQuerySchemas.of(table));
      fields.removeIf(field -> !staged.contains(field.getName()));
      BigQuerySchemas.change(fields, changes.tableSchema()).requireMergeable(name.toString());
      BigQuerySchemas.having(table, fields);
    }
    return TargetSnapshot.of(
        name, table, changes.rows().table().addingColumns(), changes.tableSchema());
  }

  /** The position tells how the job ended: it may have been another run's, or failed too late. */
  private MergeResult commit(
      RunKey run, String series, Changes changes, RowChanges made, List<String> statements) {
    ZferryException failure = changes.overtaken();
    try {
      positions.advance(run, series, changes, statements);
    } catch (ZferryException failed) {
      failure = failed;
    }
    if (position().filter(present -> present.runKey().equals(run.text())).isEmpty()) {
      throw failure;
    }
    return MergeResult.made(made);
  }

  private Optional<String> scalar(String sql) {
    return query(sql).text(0);
  }

  private FirstRow query(String sql) {
    return new Queries(client).firstRow(jobs, Jobs.sql(sql));
  }
}
