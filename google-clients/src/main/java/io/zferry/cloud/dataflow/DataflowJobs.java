package io.zferry.cloud.dataflow;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.services.dataflow.Dataflow;
import com.google.api.services.dataflow.model.Job;
import com.google.api.services.dataflow.model.JobMessage;
import com.google.api.services.dataflow.model.LaunchFlexTemplateParameter;
import com.google.api.services.dataflow.model.LaunchFlexTemplateRequest;
import com.google.api.services.dataflow.model.ListJobMessagesResponse;
import com.google.api.services.dataflow.model.ListJobsResponse;
import io.zferry.cloud.Backoff;
import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.Retries;
import io.zferry.cloud.ServiceFailure;
import io.zferry.error.ZferryException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Launches Flex Templates and waits for their jobs, asleep between polls. */
public final class DataflowJobs {
  // Any other state, known or not, may still change.
  private static final Pattern ENDED =
      Pattern.compile("JOB_STATE_(DONE|FAILED|CANCELLED|DRAINED|UPDATED)");
  private static final String FULL_QUOTA = "jobs-per-project";

  private static final int MESSAGES_KEPT = 5;

  /**
   * A job that has ended.
   *
   * @param state such as DONE, FAILED or CANCELLED
   * @param errors its first error messages
   */
  public record Ending(String id, String state, List<String> errors) {}

  private final GoogleAccess access;
  private final Dataflow.Projects.Locations api;

  private final Instant deadline;
  private final Consumer<String> progress;

  /** Every wait fails at the deadline, and tells {@code progress} of each change. */
  public DataflowJobs(GoogleAccess access, Instant deadline, Consumer<String> progress) {
    this.access = access;
    this.deadline = deadline;
    this.progress = progress;
    api =
        new Dataflow.Builder(access.transport(), access.jsonFactory(), access.initializer())
            .setRootUrl(access.rootUrl(Dataflow.DEFAULT_ROOT_URL))
            .setApplicationName("zferry")
            .build()
            .projects()
            .locations();
  }

  /** Runs one job under a name that was never used, waiting for room while the quota is full. */
  public Ending run(JobName name, LaunchFlexTemplateParameter launch) {
    LaunchFlexTemplateRequest request = request(name, launch);
    Set<String> turnedAway = new HashSet<>();
    Backoff pause = new Backoff(access);
    for (boolean told = false; ; told = true) {
      Optional<Ending> ending = launch(name, request, turnedAway).map(id -> await(name, id));
      // The quota may also refuse the job only after its launcher has run.
      if (ending.isPresent()
          && ending.get().errors().stream().noneMatch(error -> error.contains(FULL_QUOTA))) {
        return ending.get();
      }
      ending.ifPresent(refused -> turnedAway.add(refused.id()));
      if (!told) {
        progress.accept("Dataflow's quota is full. Waiting for room.");
      }
      pause.sleepBefore(deadline, "Dataflow's quota is still full.");
    }
  }

  /**
   * Launches under the user's own name and gives the job's id. It tries once, and does not wait.
   */
  public String start(JobName name, LaunchFlexTemplateParameter launch) {
    access.signIn();
    try {
      return send(name, request(name, launch));
    } catch (IOException failed) {
      throw ServiceFailure.of("Launching " + name.name(), failed);
    }
  }

  private static LaunchFlexTemplateRequest request(
      JobName name, LaunchFlexTemplateParameter launch) {
    return new LaunchFlexTemplateRequest()
        .setLaunchParameter(launch.clone().setJobName(name.name()));
  }

  // A launch has no request id, and a job that has ended frees its name, so it is never just
  // repeated.
  private String send(JobName name, LaunchFlexTemplateRequest body) throws IOException {
    return api.flexTemplates()
        .launch(name.project(), name.region(), body)
        .execute()
        .getJob()
        .getId();
  }

  /** The id of the job of this name, if it has not ended. */
  public Optional<String> active(JobName name) {
    return named(name, "ACTIVE").stream().filter(job -> !hasEnded(job)).map(Job::getId).findFirst();
  }

  public Ending await(JobName name, String id) {
    Backoff pause = new Backoff(access);
    String known = "";
    String what = "Asking about Dataflow job " + id + ", which may still load its rows,";
    while (true) {
      Job job =
          Retries.call(
              access, what, () -> api.jobs().get(name.project(), name.region(), id).execute());
      String state =
          Objects.requireNonNullElse(job.getCurrentState(), "QUEUED").replace("JOB_STATE_", "");
      if (!state.equals(known)) {
        progress.accept("Dataflow job " + id + " is " + state + ".");
        known = state;
      }
      if (hasEnded(job)) {
        return new Ending(
            id,
            state,
            state.equals("DONE") ? List.of() : Retries.call(access, what, () -> errors(name, id)));
      }
      pause.sleepBefore(
          deadline, "Dataflow job " + id + " is still running, and may still load its rows.");
    }
  }

  /** The new job's id, or nothing if the quota is full. */
  private Optional<String> launch(
      JobName name, LaunchFlexTemplateRequest body, Set<String> turnedAway) {
    Retries retries = new Retries(access);
    while (true) {
      try {
        return Optional.of(send(name, body));
      } catch (IOException failed) {
        int status =
            failed instanceof GoogleJsonResponseException refusal ? refusal.getStatusCode() : 0;
        if (status == 429 || String.valueOf(failed.getMessage()).contains(FULL_QUOTA)) {
          return Optional.empty();
        }
        ZferryException failure =
            ServiceFailure.of(
                "Launching " + body.getLaunchParameter().getContainerSpecGcsPath(), failed);
        if (failure.kind() == ZferryException.Kind.SETUP && status != 409) {
          throw failure;
        }
        boolean inTime = retries.pauseAfter(failure.getMessage());
        Optional<String> accepted =
            named(name, "ALL").stream()
                .map(Job::getId)
                .filter(id -> !turnedAway.contains(id))
                .findFirst();
        if (accepted.isPresent()) {
          return accepted;
        }
        if (!inTime) {
          throw new ZferryException(ZferryException.Kind.SERVICE, failure.getMessage());
        }
      }
    }
  }

  private List<Job> named(JobName name, String filter) {
    return Retries.call(
        access, "Looking for Dataflow job " + name.name(), () -> list(name, filter));
  }

  private List<Job> list(JobName name, String filter) throws IOException {
    List<Job> found = new ArrayList<>();
    String token = null;
    do {
      ListJobsResponse page =
          api.jobs()
              .list(name.project(), name.region())
              .setName(name.name())
              .setFilter(filter)
              .setPageToken(token)
              .execute();
      Stream.ofNullable(page.getJobs())
          .flatMap(List::stream)
          .filter(job -> name.name().equals(job.getName()))
          .forEach(found::add);
      token = page.getNextPageToken();
    } while (token != null && !token.isEmpty());
    return found;
  }

  private List<String> errors(JobName name, String id) throws IOException {
    List<JobMessage> messages = new ArrayList<>();
    String token = null;
    do {
      ListJobMessagesResponse page =
          api.jobs()
              .messages()
              .list(name.project(), name.region(), id)
              .setMinimumImportance("JOB_MESSAGE_ERROR")
              .setPageToken(token)
              .execute();
      Stream.ofNullable(page.getJobMessages()).forEach(messages::addAll);
      token = page.getNextPageToken();
    } while (token != null && !token.isEmpty() && messages.size() < MESSAGES_KEPT);
    return messages.stream()
        .map(JobMessage::getMessageText)
        .filter(Objects::nonNull)
        .map(text -> text.split("\n\\s+at ", 2)[0])
        .distinct()
        .limit(MESSAGES_KEPT)
        .toList();
  }

  private static boolean hasEnded(Job job) {
    return ENDED.matcher(String.valueOf(job.getCurrentState())).matches();
  }
}
