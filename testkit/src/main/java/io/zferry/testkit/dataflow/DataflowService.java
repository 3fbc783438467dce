package io.zferry.testkit.dataflow;

import com.google.api.services.dataflow.Dataflow.Projects.Locations;
import com.google.api.services.dataflow.model.LaunchFlexTemplateRequest;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.ApiModel;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Permissions;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import io.zferry.testkit.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Dataflow API for Flex Templates. Each accepted launch runs a callback in the background. */
public final class DataflowService implements Service {
  private static final Pattern CALL =
      Pattern.compile(
          "(GET|POST) /v1b3/projects/([^/]+)/locations/([^/]+)/(flexTemplates:launch|jobs)(?:/([^/]+)(/messages)?)?");

  /** Stands for the launcher and the workers. The job is DONE if it returns, else FAILED. */
  @FunctionalInterface
  public interface Template {
    void run(Launch launch) throws Exception;
  }

  private final List<StandInJob> jobs = new ArrayList<>();
  private final Template template;
  private @Nullable Set<String> declared;
  private int quota = 25;
  private int refused;

  public DataflowService(GoogleStandIn server, Template template) {
    this.template = template;
    server.attach("/v1b3/", this);
  }

  /** Refuses every parameter but these, which the template's metadata declares. */
  public synchronized DataflowService declare(Set<String> parameters) {
    declared = Set.copyOf(parameters);
    return this;
  }

  /** Sets how many jobs a project may have at once. */
  public synchronized DataflowService quota(int activeJobs) {
    quota = activeJobs;
    return this;
  }

  /** The accepted launches, oldest first. */
  public synchronized List<Launch> launches() {
    return jobs.stream().map(StandInJob::launch).toList();
  }

  /** How many launches met a full quota. */
  public synchronized int refusedForQuota() {
    return refused;
  }

  /** Waits until every job accepted so far has ended. */
  public void awaitJobs() throws InterruptedException {
    List<StandInJob> accepted;
    synchronized (this) {
      accepted = List.copyOf(jobs);
    }
    for (StandInJob job : accepted) {
      job.thread().join();
    }
  }

  @Override
  public synchronized Reply handle(Request request) {
    Matcher call = CALL.matcher(request.toString());
    if (!call.matches() || call.group(1).equals("GET") != call.group(4).equals("jobs")) {
      throw ApiError.notFound(request.toString());
    }
    admit(request, call);
    List<StandInJob> here =
        jobs.stream()
            .filter(
                job ->
                    job.launch().project().equals(call.group(2))
                        && job.launch().region().equals(call.group(3)))
            .toList();
    if (call.group(1).equals("POST")) {
      return Reply.json(launch(read(call.group(2), call.group(3), request.json()), here));
    }
    if (call.group(5) == null) {
      return Reply.json(list(here, request));
    }
    StandInJob job =
        here.stream()
            .filter(candidate -> candidate.id().equals(call.group(5)))
            .findFirst()
            .orElseThrow(() -> ApiError.notFound("job " + call.group(5)));
    return Reply.json(
        call.group(6) == null ? job.resource() : job.messages(request.parameter("pageToken")));
  }

  private static void admit(Request request, Matcher call) {
    Permissions permissions = request.permissions();
    if (call.group(1).equals("POST")) {
      permissions.require("dataflow.jobs.create", call.group(2));
      JsonObject body =
          ApiModel.check(
              request, Locations.FlexTemplates.Launch.class, LaunchFlexTemplateRequest.class);
      JsonElement worker =
          member(member(body, "launchParameter"), "environment").get("serviceAccountEmail");
      permissions.require(
          "iam.serviceAccounts.actAs",
          worker == null ? "1-compute@developer.gserviceaccount.com" : worker.getAsString());
    } else if (call.group(5) == null) {
      permissions.require("dataflow.jobs.list", call.group(2));
      ApiModel.checkQuery(request, Locations.Jobs.List.class);
    } else if (call.group(6) == null) {
      permissions.require("dataflow.jobs.get", call.group(2));
      ApiModel.checkQuery(request, Locations.Jobs.Get.class);
    } else {
      permissions.require("dataflow.messages.list", call.group(2));
      ApiModel.checkQuery(request, Locations.Jobs.Messages.List.class);
    }
  }

  private Launch read(String project, String region, JsonObject body) {
    JsonObject launch = member(body, "launchParameter");
    String name = launch.has("jobName") ? launch.get("jobName").getAsString() : "";
    if (!name.matches("[a-z]([-a-z0-9]{0,1022}[a-z0-9])?")) {
      throw ApiError.invalid(
          "JobName invalid; the name must consist of only the characters [-a-z0-9].");
    }
    String specification =
        launch.has("containerSpecGcsPath") ? launch.get("containerSpecGcsPath").getAsString() : "";
    if (!specification.startsWith("gs://")) {
      throw ApiError.invalid("containerSpecGcsPath must be a gs:// path.");
    }
    Map<String, String> parameters = new TreeMap<>();
    for (var entry : member(launch, "parameters").entrySet()) {
      if (!entry.getValue().isJsonPrimitive()
          || !entry.getValue().getAsJsonPrimitive().isString()
          || declared != null && !declared.contains(entry.getKey())) {
        throw ApiError.invalid("The template parameters are invalid: " + entry.getKey());
      }
      parameters.put(entry.getKey(), entry.getValue().getAsString());
    }
    return new Launch(
        project, region, name, specification, parameters, member(launch, "environment"));
  }

  private JsonObject launch(Launch launch, List<StandInJob> here) {
    if (here.stream()
        .anyMatch(job -> job.isActive() && job.launch().jobName().equals(launch.jobName()))) {
      throw new ApiError(
          409, "alreadyExists", "There is already an active job named " + launch.jobName());
    }
    long running =
        jobs.stream()
            .filter(job -> job.isActive() && job.launch().project().equals(launch.project()))
            .count();
    if (running >= quota) {
      refused++;
      throw new ApiError(
          400,
          "failedPrecondition",
          "The workflow could not be created. Causes: Dataflow quota error for jobs-per-project quota. Project "
              + launch.project()
              + " is running "
              + running
              + " jobs.");
    }
    StandInJob job = new StandInJob("2027-01-01_00_00_00-" + (jobs.size() + 1), launch, template);
    jobs.add(job);
    JsonObject accepted = job.resource();
    accepted.remove("currentState");
    job.thread().start();
    JsonObject answer = new JsonObject();
    answer.add("job", accepted);
    return answer;
  }

  // Newest first. A page is cut before it is filtered, so an empty one may have a successor.
  private static JsonObject list(List<StandInJob> here, Request request) {
    String token = request.parameter("pageToken");
    String name = request.parameter("name");
    String filter = Objects.requireNonNullElse(request.parameter("filter"), "ALL");
    int end = token == null ? here.size() : Integer.parseInt(token);
    int start = Math.max(0, end - 3);
    JsonArray found = new JsonArray();
    for (int i = end - 1; i >= start; i--) {
      StandInJob job = here.get(i);
      if ((name == null || name.equals(job.launch().jobName()))
          && !filter.equals(job.isActive() ? "TERMINATED" : "ACTIVE")) {
        found.add(job.resource());
      }
    }
    JsonObject page = new JsonObject();
    if (!found.isEmpty()) {
      page.add("jobs", found);
    }
    if (start > 0) {
      page.addProperty("nextPageToken", Integer.toString(start));
    }
    return page;
  }

  private static JsonObject member(JsonObject json, String key) {
    return json.has(key) ? json.getAsJsonObject(key) : new JsonObject();
  }
}
