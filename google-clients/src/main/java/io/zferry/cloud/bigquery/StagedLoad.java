package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import io.zferry.error.ZferryException;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.RunKey;
import io.zferry.schema.TableSchema;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * One table's rows on their way in. Each attempt has a staging table of its own, so attempts cannot
 * disturb each other. They share only the id of the job that publishes.
 */
final class StagedLoad {
  static final String ROWS_LABEL = "zferry_rows";

  private static final Duration STAGING_LIFE = Duration.ofDays(2);
  private static final Duration LONGEST_JOB = Duration.ofHours(6);
  private static final int PATCH_TRIES = 5;

  private final BigQueryClient client;
  private final Jobs jobs;
  private final LoadRequest delivery;
  private final TargetSnapshot target;
  private final Policies policies;
  private final Publication publication;
  private final TableName staging;

  StagedLoad(BigQueryClient client, Jobs jobs, LoadRequest delivery, TargetSnapshot target) {
    this.client = client;
    this.jobs = jobs;
    this.delivery = delivery;
    this.target = target;
    policies = target.policies(client, jobs, delivery.schema());
    publication = Publication.of(target, policies);
    staging =
        target.name().sibling("zferry_staging_" + UUID.randomUUID().toString().replace("-", ""));
  }

  /** Fills the staging table, and refuses it unless it has every row. */
  void stage(RunKey run) {
    List<String> files = delivery.files();
    List<List<String>> shares =
        LoadJobs.share(files, files.size() > 1 ? delivery.sizes().get() : Map.of());
    Duration life = STAGING_LIFE.plus(LONGEST_JOB.multipliedBy(shares.size() - 1));
    client.createIfMissing(
        staging,
        publication.staging(target).setExpirationTime(Instant.now().plus(life).toEpochMilli()),
        BigQuerySchemas.relaxed(
            BigQuerySchemas.widened(target.fields(), BigQuerySchemas.fields(delivery.schema()))));
    policies.shield(jobs, staging);
    // What BigQuery makes of an ORC file with no rows is not documented.
    if (delivery.expected().rowsWritten() > 0) {
      new LoadJobs(jobs, run, staging, publication.staging(target).getEncryptionConfiguration())
          .load(shares);
    }
    delivery.reconcileRows(TargetSnapshot.rows(client.get(staging)));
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
    String rows = Long.toString(delivery.expected().rowsWritten());
    return jobs.run(jobName, publication.job(staging, target).setLabels(Map.of(ROWS_LABEL, rows)));
  }

  TableName staging() {
    return staging;
  }

  /** Creates the target, or adds the columns that it lacks. */
  void prepareTarget(TableSchema columns) {
    if (target.existing() == null) {
      client.createIfMissing(
          target.name(), target.arrangement().applyTo(new Table()), target.fields());
    } else {
      addColumns(columns);
    }
  }

  /** The version check keeps the patch from undoing a policy tag that someone has just set. */
  private void addColumns(TableSchema columns) {
    TableName name = target.name();
    for (int tries = 0; tries < PATCH_TRIES; tries++) {
      Table table = client.get(name);
      List<TableFieldSchema> fields = BigQuerySchemas.of(table);
      if (BigQuerySchemas.change(fields, columns).added().isEmpty()) {
        return;
      }
      Table patch =
          BigQuerySchemas.having(new Table(), BigQuerySchemas.widened(fields, target.fields()));
      client.attempt(
          api -> {
            var request = api.tables().patch(name.project(), name.dataset(), name.table(), patch);
            request.getRequestHeaders().setIfMatch(table.getEtag());
            return request;
          },
          BigQueryClient.CHANGED_MEANWHILE);
    }
    throw new ZferryException(
        ZferryException.Kind.SERVICE, "Cannot add columns to " + name + ": it keeps changing.");
  }

  void discard() {
    try {
      client.delete(staging);
    } catch (ZferryException e) {
      // The table expires, and this fault must not hide the load's own outcome.
    }
  }
}
