package io.zferry.cloud.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.http.HttpResponseException;
import com.google.api.services.bigquery.model.ErrorProto;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.JobReference;
import io.zferry.cloud.Backoff;
import io.zferry.error.ErrorCode;
import io.zferry.error.ZferryException;
import io.zferry.error.ZferryException.Kind;
import io.zferry.run.table.RunKey;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs so that each takes effect at most once. A piece of work has a series of ids, {@code
 * NAME_0}, {@code NAME_1} and so on, and an id is used only when the one before it has failed.
 * BigQuery accepts an id once, so whoever asks, and however often, only one of them can succeed.
 */
final class Jobs {
  private static final int TRIES = 5;
  private static final String CALLER_LABEL = "zferry_caller";
  private static final Set<String> WORTH_A_NEW_JOB =
      Set.of(
          "backendError",
          "internalError",
          "rateLimitExceeded",
          "jobBackendError",
          "jobInternalError",
          "jobRateLimitExceeded",
          "tableUnavailable");
  private static final Set<String> WORTH_A_LATER_RUN =
      Set.of("quotaExceeded", "stopped", "timeout");

  private final BigQueryClient client;
  private final @Nullable String location;

  Jobs(BigQueryClient client, @Nullable String location) {
    this.client = client;
    this.location = location;
  }

  /** The name of one run's step on some tables. */
  static String name(RunKey run, String step, TableName... tables) {
    UUID digest = UUID.nameUUIDFromBytes(Arrays.toString(tables).getBytes(UTF_8));
    return "zferry_" + run.text() + "_" + step + "_" + digest;
  }

  static JobConfiguration sql(String sql) {
    return new JobConfiguration()
        .setQuery(new JobConfigurationQuery().setQuery(sql).setUseLegacySql(false));
  }

  static boolean mayPass(String reason) {
    return WORTH_A_NEW_JOB.contains(reason) || WORTH_A_LATER_RUN.contains(reason);
  }

  /** The job of a series that succeeded, if any did. One that still runs is waited for. */
  Optional<Job> succeeded(String name) {
    for (int attempt = 0; ; attempt++) {
      JobReference id = reference(name + "_" + attempt);
      Optional<Job> job = client.attempt(lookUp(id), BigQueryClient.NOT_FOUND).map(this::finished);
      if (job.isEmpty() || job.get().getStatus().getErrorResult() == null) {
        return job;
      }
    }
  }

  /** Does a piece of work unless it is done, and returns the job that did it. */
  Job run(String name, JobConfiguration work) {
    String caller = UUID.randomUUID().toString();
    Map<String, String> labels = new HashMap<>(labels(work));
    labels.put(CALLER_LABEL, caller);
    work.setLabels(labels);
    Backoff pause = client.pause();
    int failures = 0;
    for (int attempt = 0; ; attempt++) {
      Job job = submit(name + "_" + attempt, work);
      ErrorProto error = job.getStatus().getErrorResult();
      if (error == null) {
        return job;
      }
      // Another caller's failure does not count, because its cause may have been corrected since.
      if (caller.equals(labels(job.getConfiguration()).get(CALLER_LABEL))) {
        if (!WORTH_A_NEW_JOB.contains(String.valueOf(error.getReason())) || ++failures == TRIES) {
          throw failure(job);
        }
        client.pauseBeforeRetry(pause, failure(job));
      }
    }
  }

  /** Runs work that does no harm when it is repeated. */
  Job run(JobConfiguration work) {
    return run("zferry_" + UUID.randomUUID(), work);
  }

  /** Runs work with no second try, since a script that fails may have done a part of it. */
  Job runOnce(JobConfiguration work) {
    Job job = submit("zferry_" + UUID.randomUUID(), work);
    if (job.getStatus().getErrorResult() != null) {
      throw failure(job);
    }
    return job;
  }

  static Map<String, String> labels(JobConfiguration work) {
    return Objects.requireNonNullElse(work.getLabels(), Map.of());
  }

  private Job submit(String id, JobConfiguration work) {
    return finished(start(id, work));
  }

  Job start(String id, JobConfiguration work) {
    JobReference reference = reference(id);
    Job job = new Job().setJobReference(reference).setConfiguration(work);
    try {
      return client.call(api -> api.jobs().insert(client.project(), job));
    } catch (ZferryException failed) {
      if (!(failed.getCause() instanceof HttpResponseException refusal)
          || refusal.getStatusCode() != BigQueryClient.DUPLICATE) {
        throw failed;
      }
      // A job that went to where its tables are is found only there, and the refusal says where.
      Matcher place =
          Pattern.compile(":([-\\w]+)\\." + Pattern.quote(id))
              .matcher(String.valueOf(refusal.getContent()));
      if (location == null && place.find()) {
        reference.setLocation(place.group(1));
      }
      return client.call(lookUp(reference));
    }
  }

  private Job finished(Job started) {
    return finished(started, Instant.MAX);
  }

  Job finished(Job started, Instant deadline) {
    Backoff pause = client.pause();
    Job job = started;
    while (!"DONE".equals(job.getStatus().getState())) {
      if (Instant.now().isAfter(deadline)) {
        throw new ZferryException(
            Kind.SERVICE,
            "The time limit for waiting has passed. BigQuery job "
                + job.getJobReference().getJobId()
                + " is still running, and may still take effect.");
      }
      pause.sleep();
      job = client.call(lookUp(job.getJobReference()));
    }
    return job;
  }

  private JobReference reference(String id) {
    return new JobReference().setProjectId(client.project()).setJobId(id).setLocation(location);
  }

  private static BigQueryClient.Call<Job> lookUp(JobReference id) {
    return api -> api.jobs().get(id.getProjectId(), id.getJobId()).setLocation(id.getLocation());
  }

  private static ZferryException failure(Job job) {
    ErrorProto error = job.getStatus().getErrorResult();
    String reason = String.valueOf(error.getReason());
    boolean badFile = job.getConfiguration().getLoad() != null && reason.equals("invalid");
    ZferryException failure =
        new ZferryException(
            mayPass(reason) ? Kind.SERVICE : badFile ? Kind.DATA : Kind.SETUP,
            "BigQuery answered: "
                + error.getMessage()
                + " ("
                + reason
                + ", job "
                + job.getJobReference().getJobId()
                + ")");
    return code(job.getConfiguration(), reason, String.valueOf(error.getMessage()))
        .map(failure::withCode)
        .orElse(failure);
  }

  /** BigQuery gives two of these causes the reason "invalid", and tells them apart only in text. */
  private static Optional<ErrorCode> code(JobConfiguration work, String reason, String text) {
    if (work.getLoad() != null
        && (reason.matches("resourcesExceeded|timeout")
            || text.contains("exceeds max allowed size"))) {
      return Optional.of(ErrorCode.LOAD_TOO_LARGE);
    }
    if (work.getCopy() != null && reason.equals("duplicate")) {
      return Optional.of(ErrorCode.TABLE_HAS_ROWS);
    }
    return work.getCopy() != null && text.contains("diverging physical schemas")
        ? Optional.of(ErrorCode.PHYSICAL_SCHEMAS_DIFFER)
        : Optional.empty();
  }
}
