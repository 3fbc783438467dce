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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads ORC files from Cloud Storage: stages every table, reconciles it, and then publishes. */
public final class BigQueryLoader {
  private static final Pattern ONE_OBJECT = Pattern.compile("gs://[^/*]+(/[^/*]+)+");

  /** How far one table of a run has come. */
  private sealed interface Progress {}

  /** Its rows are in the table. {@code isRepeat} says whether another run put them there. */
  private record Published(long rows, boolean isRepeat) implements Progress {}

  private record Pending(StagedLoad load, InputGuard guard) implements Progress {}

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
    requireAnyNew(deliveries, tables);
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
      List<Published> published =
          ConcurrentJobs.map(
              tables, table -> table instanceof Pending left ? publish(left) : (Published) table);
      requireAnyNew(deliveries, published);
      return published.stream().map(Published::rows).toList();
    } finally {
      pending.forEach(StagedLoad::discard);
    }
  }

  private static void requireAnyNew(List<LoadRequest> deliveries, List<? extends Progress> tables) {
    LoadRequest.requireAnyNew(
        deliveries,
        IntStream.range(0, tables.size())
            .filter(i -> tables.get(i) instanceof Published done && done.isRepeat())
            .mapToObj(deliveries::get)
            .toList());
  }

  private Progress progress(RunKey run, LoadRequest delivery) {
    TableName name = client.name(delivery.table().name());
    Jobs jobs = client.jobsNear(name);
    InputGuard guard = new InputGuard(client, jobs, name, run, delivery);
    // The table is read first. If it has this run's rows, the job that added them is then found.
    Table table = client.find(name).orElse(null);
    Optional<Job> published = jobs.succeeded(Jobs.name(run, "publish", name));
    if (published.isPresent()) {
      requireStillThere(name, published.get());
      return publishedByRun(published.get(), guard, table);
    }
    if (table != null && guard.guards()) {
      Optional<Job> added = guard.added(table);
      if (added.isPresent() && TargetSnapshot.hasRows(table)) {
        // The run that added it may have been cut short.
        guard.note(table);
      }
      if (added.isPresent() && guard.isOwn(added.get())) {
        return published(added.get(), guard);
      }
      if ((added.isPresent() || guard.isFirstInput(table))
          && delivery.isRepeatIn(TargetSnapshot.rows(table))) {
        return new Published(delivery.expected().rowsWritten(), true);
      }
      if (TargetSnapshot.hasRows(table)) {
        guard.requireNewFiles(table);
      }
    }
    delivery.files().forEach(BigQueryLoader::requireOneObject);
    TargetSnapshot target = TargetSnapshot.of(name, table, delivery.table(), delivery.schema());
    return new Pending(new StagedLoad(client, jobs, delivery, target), guard);
  }

  private static Published publish(Pending table) {
    InputGuard guard = table.guard();
    new PositionLabel(guard).end();
    if (!guard.guards() || table.load().target().rebuilt()) {
      return publishedByRun(
          table.load().publish(Jobs.name(guard.run(), "publish", guard.name())),
          guard,
          table.load().target().existing());
    }
    Job job = table.load().publishOnce(guard);
    return guard.isOwn(job)
        ? published(job, guard)
        : new Published(guard.load().expected().rowsWritten(), true);
  }

  /** Ends a load whose job is named after its run. */
  private static Published publishedByRun(Job job, InputGuard guard, @Nullable Table seen) {
    if (!guard.load().table().mode().keepsRows()) {
      guard.replaced();
      new MaskKeyLabel(new TableChanges(guard.client(), guard.jobs(), guard.name()), guard.load())
          .set(seen);
    }
    return published(job, guard);
  }

  private static Published published(Job job, InputGuard guard) {
    new PositionLabel(guard).endAfterPublishing();
    return new Published(rows(job, guard.load()), false);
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
