package io.zferry.cloud.bigquery;

import static java.util.Objects.requireNonNull;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import io.zferry.error.ErrorCode;
import io.zferry.error.ZferryException;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.TableSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Stages and publishes one table's rows. Each attempt has a staging table of its own, so attempts
 * cannot disturb each other. They share only the id of the job that publishes.
 */
final class StagedLoad {
  private static final String ROWS_LABEL = "zferry_rows";

  private final BigQueryClient client;
  private final Jobs jobs;
  private final LoadRequest delivery;
  private final TargetSnapshot target;
  private final Policies policies;
  private final Publication publication;
  private final StagingTable staging;

  StagedLoad(BigQueryClient client, Jobs jobs, LoadRequest delivery, TargetSnapshot target) {
    this.client = client;
    this.jobs = jobs;
    this.delivery = delivery;
    this.target = target;
    MaskKeyLabel.check(target.existing(), delivery);
    policies = target.policies(client, jobs, delivery.schema());
    publication = Publication.of(target, policies);
    staging = StagingTable.beside(client, jobs, target.name(), publication.staging(target));
  }

  /** Fills the staging table, and fails unless it has every row and the expected totals. */
  void stage(RunKey run) {
    List<String> files = delivery.files();
    List<List<String>> shares =
        LoadJobs.share(files, files.size() > 1 ? delivery.sizes().get() : Map.of());
    List<TableFieldSchema> fields =
        BigQuerySchemas.retyped(
            BigQuerySchemas.widened(target.fields(), BigQuerySchemas.fields(delivery.schema())),
            target.resized(),
            delivery.schema());
    checkPartitionCount(run, fields, shares);
    staging.create(fields, shares.size());
    policies.shield(jobs, staging.name());
    // Google does not document how BigQuery loads an ORC file that has no rows.
    if (delivery.expected().rowsWritten() > 0) {
      new LoadJobs(staging, run, false).load(shares);
    }
    delivery.reconcileRows(TargetSnapshot.rows(client.get(staging.name())));
    BigQueryTotals.reconcile(staging, delivery);
    // Files load only into columns of their own types.
    new TableChanges(client, jobs, staging.name()).widen(target.resized(), target.fields());
  }

  /** Where the column's range allows too many partitions, loads that column alone to count them. */
  private void checkPartitionCount(
      RunKey run, List<TableFieldSchema> fields, List<List<String>> shares) {
    PartitionChecks partitions = new PartitionChecks(target, delivery);
    if (!partitions.mayTouchTooMany()) {
      return;
    }
    String column = target.arrangement().partitionColumn();
    StagingTable values =
        StagingTable.beside(
            client, jobs, target.name(), new Table().setEncryptionConfiguration(target.key()));
    try {
      values.create(
          fields.stream().filter(field -> field.getName().equalsIgnoreCase(column)).toList(),
          shares.size());
      policies.shield(jobs, values.name());
      new LoadJobs(values, run, true).load(shares);
      partitions.requireFewEnough(values);
    } finally {
      values.discard();
    }
  }

  /** Fails if the target's partition expiration would delete staged rows as they arrive. */
  void requireNoneExpired() {
    requireNoneExpired("TRUE");
  }

  /** The same, where only the staged rows that meet a condition will be stored. */
  void requireNoneExpired(String stored) {
    new PartitionChecks(target, delivery).requireNoneExpired(staging, stored);
  }

  /** Returns the job that published this run's rows, which may be another attempt's. */
  Job publish(String jobName) {
    if (target.rebuilt()) {
      // Staging takes long, and a rebuild would remove the rows or policies that came meanwhile.
      Table table = client.get(target.name());
      Optional<Job> done = jobs.succeeded(jobName);
      if (done.isPresent()) {
        return done.get();
      }
      TargetSnapshot.of(target.name(), table, delivery.table(), delivery.schema())
          .policies(client, jobs, delivery.schema());
    } else {
      prepareTarget(delivery.schema());
    }
    return run(jobName, Map.of());
  }

  /** Returns the job that added this input, which may be another run's. */
  Job publishOnce(InputGuard guard) {
    prepareTarget(delivery.schema());
    Table table = guard.current();
    if (target.mode() == TableTarget.Mode.CREATE && TargetSnapshot.hasRows(table)) {
      return guard.added(table).orElseThrow(delivery.table()::hasRows);
    }
    Job job = run(guard.jobName(table), guard.jobLabels());
    guard.note(table);
    return job;
  }

  private Job run(String jobName, Map<String, String> jobLabels) {
    Map<String, String> labels = new HashMap<>(jobLabels);
    labels.put(ROWS_LABEL, Long.toString(delivery.expected().rowsWritten()));
    try {
      return jobs.run(jobName, publication.job(staging.name(), target).setLabels(labels));
    } catch (ZferryException failed) {
      if (failed.code() == ErrorCode.TABLE_HAS_ROWS) {
        throw delivery.table().hasRows().causedBy(failed);
      }
      if (failed.code() != ErrorCode.PHYSICAL_SCHEMAS_DIFFER) {
        throw failed;
      }
      // The next id of the same series, so the rows are still published only once.
      return jobs.run(jobName, Publication.INSERT.job(staging.name(), target).setLabels(labels));
    }
  }

  TargetSnapshot target() {
    return target;
  }

  Policies policies() {
    return policies;
  }

  /** The reconciled row count of the staging table that a job published. */
  static long stagedRows(Job published) {
    return Long.parseLong(
        requireNonNull(Jobs.labels(published.getConfiguration()).get(ROWS_LABEL)));
  }

  TableName staging() {
    return staging.name();
  }

  /** Creates the target, or adds and widens its columns. */
  void prepareTarget(TableSchema columns) {
    if (target.existing() == null) {
      client.createIfMissing(
          target.name(), target.arrangement().applyTo(new Table()), target.fields());
    } else {
      TableChanges changes = new TableChanges(client, jobs, target.name());
      changes.addColumns(columns, target.fields());
      changes.widen(target.resized(), target.fields());
    }
    if (target.mode() != TableTarget.Mode.REPLACE) {
      new MaskKeyLabel(new TableChanges(client, jobs, target.name()), delivery)
          .set(target.existing());
    }
  }

  void discard() {
    staging.discard();
  }
}
