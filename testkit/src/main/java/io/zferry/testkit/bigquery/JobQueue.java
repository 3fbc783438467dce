package io.zferry.testkit.bigquery;

import com.google.gson.JsonObject;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.Permissions;
import io.zferry.testkit.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The jobs. Every call to the service moves them on a state, whether or not anyone polls. */
final class JobQueue {
  private record Failure(Pattern jobId, String reason) {}

  private record Hold(Pattern jobId, int count) {}

  private static final Pattern LABEL = Pattern.compile("[a-z][a-z0-9_-]{0,62}=[a-z0-9_-]{0,63}");

  private final Catalog catalog;
  private final WriteJobs writes;
  private final Map<String, JsonObject> jobs = new LinkedHashMap<>();
  private final Map<String, QueryJob> queries = new HashMap<>();
  private final Map<String, Result> anonymous = new HashMap<>();
  private final List<Failure> failures = new ArrayList<>();

  private final List<Hold> holds = new ArrayList<>();

  JobQueue(Catalog catalog, WriteJobs writes) {
    this.catalog = catalog;
    this.writes = writes;
  }

  void failNext(String jobIdPattern, String reason) {
    failures.add(new Failure(Pattern.compile(jobIdPattern), reason));
  }

  void hold(Pattern jobId, int count) {
    holds.add(new Hold(jobId, count));
  }

  private boolean isHeld(String key) {
    return holds.stream()
        .filter(hold -> hold.jobId().matcher(key).find())
        .anyMatch(
            hold ->
                jobs.keySet().stream().filter(hold.jobId().asPredicate()).count() < hold.count());
  }

  List<JsonObject> all() {
    return jobs.values().stream().map(JsonObject::deepCopy).toList();
  }

  JsonObject insert(String project, JsonObject job, Permissions permissions) {
    Calls.admitJob(project, Json.object(job, "configuration"), permissions);
    JsonObject reference = Json.object(job, "jobReference");
    String id = Json.text(reference, "jobId", "job_" + UUID.randomUUID());
    if (!id.matches("[\\w-]{1,1024}")) {
      throw ApiError.invalid("Invalid job ID \"" + id + "\".");
    }
    JsonObject labels = Json.object(Json.object(job, "configuration"), "labels");
    for (String label : labels.keySet()) {
      if (!LABEL.matcher(label + "=" + Json.text(labels, label)).matches()) {
        throw ApiError.invalid("Label " + label + " has an invalid key or value.");
      }
    }
    String location = Json.text(reference, "location", inferredLocation(job));
    reference.addProperty("projectId", project);
    reference.addProperty("jobId", id);
    reference.addProperty("location", location);
    job.add("jobReference", reference);
    job.addProperty("principal_subject", BigQueryService.CALLER);
    job.add("status", Json.of("state", "PENDING"));
    if (jobs.putIfAbsent(key(project, location, id), job) != null) {
      throw new ApiError(409, "duplicate", "Already Exists: Job " + key(project, location, id));
    }
    return job;
  }

  private String inferredLocation(JsonObject job) {
    String text = Json.object(job, "configuration").toString();
    return catalog.locations.entrySet().stream()
        .filter(
            dataset ->
                List.of(text.split("\\W+")).contains(dataset.getKey().replaceFirst(".*\\.", "")))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("US");
  }

  /** Only the jobs of the two multi-regions are found without their location. */
  JsonObject get(String project, String id, @Nullable String location) {
    return (location == null ? Stream.of("US", "EU") : Stream.of(location))
        .map(place -> jobs.get(key(project, place, id)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(() -> ApiError.notFound("Job " + project + ":" + id));
  }

  JsonObject results(JsonObject job, Request request, int pageSize) {
    JsonObject status = job.getAsJsonObject("status");
    if (status.has("errorResult")) {
      JsonObject error = status.getAsJsonObject("errorResult");
      throw new ApiError(400, Json.text(error, "reason"), Json.text(error, "message"));
    }
    QueryJob query = queries.get(job.get("jobReference").toString());
    JsonObject page = query == null ? new JsonObject() : query.page(request, pageSize);
    page.addProperty("jobComplete", query != null);
    return page;
  }

  void advance() {
    for (Map.Entry<String, JsonObject> entry : jobs.entrySet()) {
      if (isHeld(entry.getKey())) {
        continue;
      }
      JsonObject job = entry.getValue();
      JsonObject status = job.getAsJsonObject("status");
      String state = Json.text(status, "state");
      status.addProperty("state", state.equals("PENDING") ? "RUNNING" : "DONE");
      if (state.equals("RUNNING")) {
        try {
          job.add("statistics", run(job));
        } catch (ApiError error) {
          status.add("errorResult", error.detail());
        } catch (IOException | RuntimeException e) {
          status.add("errorResult", new ApiError(400, "standInFault", e.toString()).detail());
        }
      }
    }
  }

  private JsonObject run(JsonObject job) throws IOException {
    JsonObject reference = job.getAsJsonObject("jobReference");
    for (int i = 0; i < failures.size(); i++) {
      if (failures.get(i).jobId().matcher(Json.text(reference, "jobId")).find()) {
        throw new ApiError(400, failures.remove(i).reason(), "The job failed, as scripted.");
      }
    }
    String location = Json.text(reference, "location");
    JsonObject work = Json.object(job, "configuration");
    if (work.has("load")) {
      return writes.load(work.getAsJsonObject("load"), location);
    } else if (work.has("copy")) {
      return writes.copy(work.getAsJsonObject("copy"), location);
    }
    QueryJob query =
        new QueryJob(catalog, Json.object(work, "query"), Json.text(reference, "projectId"));
    JsonObject statistics = query.run(location);
    queries.put(reference.toString(), query);
    if (query.isSelect() && work.getAsJsonObject("query").has("destinationTable")) {
      writes.store(work.getAsJsonObject("query"), location, query.result().fields());
      statistics.getAsJsonObject("query").addProperty("statementType", "SELECT");
    } else if (query.isSelect()) {
      JsonObject table = Json.of("projectId", Json.text(reference, "projectId"));
      table.addProperty("datasetId", "_results");
      table.addProperty("tableId", "anon" + anonymous.size());
      anonymous.put(Catalog.name(table), query.result());
      work.getAsJsonObject("query").add("destinationTable", table);
      statistics.getAsJsonObject("query").addProperty("statementType", "SELECT");
    }
    return statistics;
  }

  private static String key(String project, String location, String id) {
    return project + ":" + location.toLowerCase(Locale.ROOT) + "." + id;
  }

  /** The result of the SELECT whose destination this table is, if there is one. */
  @Nullable Result anonymous(String table) {
    return anonymous.get(table);
  }
}
