package io.zferry.cloud.bigquery;

import static io.zferry.error.OptionRef.option;

import com.google.api.services.bigquery.model.DmlStatistics;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobStatistics;
import com.google.api.services.bigquery.model.JobStatistics2;
import com.google.api.services.bigquery.model.JobStatistics5;
import com.google.api.services.bigquery.model.Table;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Loads ORC files from Cloud Storage: stages every table, reconciles it, and then publishes. */
public final class BigQueryLoader {
  private static final Pattern ONE_OBJECT = Pattern.compile("gs://[^/*]+(/[^/*]+)+");

  /** How far one table of a run has come. */
  private sealed interface Progress {
    /** Publishes the table unless that is done, and returns its count of rows. */
    long finish();
  }

  private record Published(long rows) implements Progress {
    @Override
    public long finish() {
      return rows;
    }
  }

  private record Pending(StagedLoad load, String jobName, LoadRequest delivery)
      implements Progress {
    @Override
    public long finish() {
      return rows(load.publish(jobName), delivery);
    }
  }

  private final BigQueryClient client;

  public BigQueryLoader(BigQueryClient client) {
    this.client = client;
  }

  /** Refuses a load that cannot succeed. It changes nothing. */
  public void check(TableTarget table, TableSchema schema) {
    TableName name = client.name(table.name());
    Jobs jobs = client.jobsNear(name);
    TargetSnapshot target = TargetSnapshot.of(name, client.find(name).orElse(null), table, schema);
    if (target.rebuilt()) {
      target.policies(client, jobs, schema);
    }
  }

  /** Publishes each delivery unless this run has, and returns each one's count of rows. */
  public List<Long> load(RunKey run, List<LoadRequest> deliveries) {
    List<TableName> names = deliveries.stream().map(d -> client.name(d.table().name())).toList();
    RunKey.requireDistinct(names.stream().map(TableName::toString).toList());
    List<Progress> tables = ConcurrentJobs.map(deliveries, delivery -> progress(run, delivery));
    List<StagedLoad> pending =
        tables.stream()
            .flatMap(
                table -> table instanceof Pending left ? Stream.of(left.load()) : Stream.empty())
            .toList();
    try {
      ConcurrentJobs.map(
          pending,
          load -> {
            load.stage(run);
            load.requireNoneExpired();
            return load;
          });
      return ConcurrentJobs.map(tables, Progress::finish);
    } finally {
      pending.forEach(StagedLoad::discard);
    }
  }

  private Progress progress(RunKey run, LoadRequest delivery) {
    TableName name = client.name(delivery.table().name());
    Jobs jobs = client.jobsNear(name);
    String jobName = Jobs.name(run, "publish", name);
    // The table is read first. If it has this run's rows, the job that added them is then found.
    Table table = client.find(name).orElse(null);
    Optional<Job> published = jobs.succeeded(jobName);
    if (published.isPresent()) {
      requireStillThere(name, published.get());
      return new Published(rows(published.get(), delivery));
    }
    delivery.files().forEach(BigQueryLoader::requireOneObject);
    TargetSnapshot target = TargetSnapshot.of(name, table, delivery.table(), delivery.schema());
    return new Pending(new StagedLoad(client, jobs, delivery, target), jobName, delivery);
  }

  /** Checks the count that the publishing job reports. A job that recreates a table has none. */
  private static long rows(Job published, LoadRequest delivery) {
    long staged = StagedLoad.stagedRows(published);
    delivery.reconcileRows(staged);
    JobStatistics statistics = published.getStatistics();
    long rows =
        Optional.ofNullable(statistics.getCopy())
            .map(JobStatistics5::getCopiedRows)
            .or(
                () ->
                    Optional.ofNullable(statistics.getQuery())
                        .map(JobStatistics2::getDmlStats)
                        .map(DmlStatistics::getInsertedRowCount))
            .orElse(staged);
    if (rows != staged && !delivery.options().has(ReadOption.ALLOW_EXPIRED)) {
      throw ZferryException.data(
          "BigQuery job %s wrote %,d rows to table %s, but %,d were staged. The table has changed: check it before you load again.",
          published.getJobReference().getJobId(), rows, delivery.table().name(), staged);
    }
    return staged;
  }

  private void requireStillThere(TableName name, Job published) {
    if (client.find(name).isEmpty()) {
      throw ZferryException.setup(
          "Job "
              + published.getJobReference().getJobId()
              + " loaded this run into "
              + name
              + ", and the table has since been dropped. Load the data as a new run.");
    }
  }

  static void requireOneObject(String file) {
    if (!ONE_OBJECT.matcher(file).matches()) {
      throw ZferryException.setup(
          "BigQuery cannot load %s. Use %s, with no * and no doubled slash.",
          file, option("staging", "gs://BUCKET/FOLDER"));
    }
  }
}
