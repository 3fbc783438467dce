package io.zferry.cloud.bigquery;

import static java.util.Objects.requireNonNull;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.Table;
import io.zferry.error.ZferryException;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.TableSchema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Loads ORC files from Cloud Storage: stages every table, reconciles it, and then publishes. */
public final class BigQueryLoader {
  private static final Pattern ONE_OBJECT = Pattern.compile("gs://[^/*]+(/[^/*]+)+");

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
    Map<Integer, Long> counts = new TreeMap<>();
    Map<Integer, StagedLoad> pending = new TreeMap<>();
    for (int i = 0; i < names.size(); i++) {
      LoadRequest delivery = deliveries.get(i);
      TableName name = names.get(i);
      Jobs jobs = client.jobsNear(name);
      // In this order: if the table shows this run's rows, then the job that put them there is
      // found.
      Table table = client.find(name).orElse(null);
      Optional<Job> published = jobs.succeeded(Jobs.name(run, "publish", name));
      if (published.isPresent()) {
        requireStillThere(name, published.get());
        counts.put(i, rows(published.get(), delivery));
      } else {
        delivery.files().forEach(BigQueryLoader::requireOneObject);
        TargetSnapshot target = TargetSnapshot.of(name, table, delivery.table(), delivery.schema());
        pending.put(i, new StagedLoad(client, jobs, delivery, target));
      }
    }
    try {
      pending.values().forEach(load -> load.stage(run));
      pending.forEach(
          (i, load) -> {
            Job job = load.publish(Jobs.name(run, "publish", names.get(i)));
            counts.put(i, rows(job, deliveries.get(i)));
          });
    } finally {
      pending.values().forEach(StagedLoad::discard);
    }
    return List.copyOf(counts.values());
  }

  private static long rows(Job published, LoadRequest delivery) {
    String label = Jobs.labels(published.getConfiguration()).get(StagedLoad.ROWS_LABEL);
    long rows = Long.parseLong(requireNonNull(label));
    delivery.reconcileRows(rows);
    return rows;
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
          "BigQuery cannot load "
              + file
              + ". Give --staging gs://BUCKET/FOLDER, with no * and no doubled slash.");
    }
  }
}
