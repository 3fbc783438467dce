package io.zferry.testkit.bigquery;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import io.zferry.testkit.Service;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A strict BigQuery, to attach at {@link #PATH}. Tests name tables as {@code
 * project.dataset.table}.
 */
public final class BigQueryService implements Service, AutoCloseable {
  public static final String PATH = "/bigquery/v2/";

  /** Who every bearer token stands for. */
  public static final String CALLER = "serviceAccount:loader@example.iam.gserviceaccount.com";

  /** Small, so that a client that does not follow pages is found out. */
  private static final int PAGE_ROWS = 100;

  private final Catalog catalog = new Catalog();
  private final WriteJobs writes;
  private final JobQueue jobs;
  private final Deque<ApiError> refusals = new ArrayDeque<>();
  private boolean immediate;

  /** The function gives the bytes at a {@code gs://} URI, or null where there is no object. */
  public BigQueryService(Function<String, byte @Nullable []> objects) {
    this(objects, prefix -> List.of());
  }

  /** For wildcards, {@code listing} gives the URIs that start with a prefix. */
  public BigQueryService(
      Function<String, byte @Nullable []> objects, Function<String, List<String>> listing) {
    writes = new WriteJobs(catalog, objects, listing);
    jobs = new JobQueue(catalog, writes);
  }

  public synchronized BigQueryService addDataset(String project, String dataset, String location) {
    catalog.locations.put(project + "." + dataset, location);
    return this;
  }

  /** Creates a table from the JSON of its resource, as its owner would have. */
  public synchronized void addTable(String table, String resource) {
    catalog.create(table, JsonParser.parseString(resource).getAsJsonObject());
  }

  /** To change the table, {@link #CALLER} then needs a policy whose filter is TRUE. */
  public synchronized void addRowPolicy(String table, String name, String grantee, String filter) {
    catalog.get(table).policies.add(new StoredTable.RowPolicy(name, grantee, filter));
  }

  /** Sets the partition expiration that a dataset's new tables inherit. */
  public synchronized void expirePartitions(String dataset, Duration after) {
    catalog.partitionExpirations.put(dataset, after.toMillis());
  }

  /** Puts a policy tag on a column, with a masking rule that shows NULL to {@link #CALLER}. */
  public synchronized void mask(String table, String column) {
    StoredTable stored = catalog.get(table);
    stored.masked.add(column);
    Json.list(Json.object(stored.resource, "schema"), "fields").stream()
        .map(JsonElement::getAsJsonObject)
        .filter(field -> Json.text(field, "name").equals(column))
        .forEach(field -> field.add("policyTags", JsonParser.parseString("{names: [masked]}")));
  }

  /** Treats a table as one that had a column dropped or renamed. */
  public synchronized void markAltered(String table) {
    catalog.get(table).altered = true;
  }

  /** Keeps the jobs in whose id the pattern is found from ending until so many of them run. */
  public synchronized void holdJobsUntil(String jobIdPattern, int count) {
    jobs.hold(Pattern.compile(jobIdPattern), count);
  }

  /** Grants a member access to this one table. */
  public synchronized void addViewer(String table, String member) {
    catalog.get(table).viewers.add(member);
  }

  /** Ends with this error reason, and no effect, the next job in whose id the pattern is found. */
  public synchronized void failNextJob(String jobIdPattern, String reason) {
    jobs.failNext(jobIdPattern, reason);
  }

  /** Ends each job before it answers the call that starts it, so that no client waits to poll. */
  public synchronized void finishJobsAtOnce() {
    immediate = true;
  }

  /** Lowers the 15 TB that one load job takes. */
  public synchronized void limitLoads(long bytes) {
    writes.loadLimit = bytes;
  }

  /** Has every copy job report so many rows too few. */
  public synchronized void miscountCopies(long rows) {
    writes.copyShortfall = rows;
  }

  /** Answers the next call with an error. Repeat for more. */
  public synchronized void refuseNextCall(ApiError error) {
    refusals.add(error);
  }

  public synchronized List<String> tables() {
    return List.copyOf(settled().tables.keySet());
  }

  /** The table's resource, as {@code tables.get} gives it. */
  public synchronized JsonObject table(String table) {
    return settled().resource(table);
  }

  public synchronized List<String> rowPolicies(String table) {
    return settled().get(table).policies.stream().map(StoredTable.RowPolicy::name).toList();
  }

  /** All rows. Numbers are exact, with no trailing zeros; bytes are base64. */
  public synchronized List<JsonObject> rows(String table) {
    return catalog.engine.select("FROM " + settled().get(table).sql()).rows();
  }

  /** Runs a statement whose tables are named in full, and returns its rows. */
  public synchronized List<JsonObject> sql(String sql) {
    JsonObject job = Json.of("query", sql);
    job.addProperty("useLegacySql", false);
    QueryJob query = new QueryJob(settled(), job, "");
    query.run(null);
    return query.result().rows();
  }

  /** The resource of every job so far, oldest first. */
  public synchronized List<JsonObject> jobs() {
    return jobs.all();
  }

  @Override
  public synchronized void close() {
    catalog.engine.close();
  }

  /** Lets the jobs that nobody waits for end. */
  private Catalog settled() {
    jobs.advance();
    jobs.advance();
    return catalog;
  }

  @Override
  public synchronized Reply handle(Request request) {
    jobs.advance();
    if (!refusals.isEmpty()) {
      throw refusals.remove();
    }
    // After bigquery, v2 and projects, ids and the names of collections alternate.
    List<String> path = request.segments();
    StringBuilder route = new StringBuilder(request.method());
    List<String> ids = new ArrayList<>();
    for (int i = 3; i < path.size(); i++) {
      if (i % 2 == 1) {
        ids.add(path.get(i));
      }
      route.append(i % 2 == 1 ? " *" : " " + path.get(i));
    }
    String name = String.join(".", ids);
    Calls.admit(route.toString(), name, request);
    return switch (route.toString()) {
      case "GET * datasets *" -> Reply.json(catalog.dataset(name));
      case "POST * datasets * tables" -> insertTable(name, request.json());
      case "GET * datasets * tables *" -> Reply.json(catalog.resource(name));
      case "PATCH * datasets * tables *" -> patchTable(name, request);
      case "DELETE * datasets * tables *" -> {
        catalog.delete(name);
        yield Reply.empty(204);
      }
      case "POST * datasets * tables *" -> grants(name.replaceFirst(":getIamPolicy$", ""));
      case "POST * datasets * tables * insertAll" ->
          Reply.json(StreamedRows.insert(catalog, name, request.json()));
      case "POST * jobs" -> insertJob(name, request);
      case "GET * jobs *" -> Reply.json(job(ids, request));
      case "GET * queries *" -> Reply.json(jobs.results(job(ids, request), request, PAGE_ROWS));
      default -> throw ApiError.notFound(request.toString());
    };
  }

  private Reply insertJob(String project, Request request) {
    JsonObject job = jobs.insert(project, request.json(), request.permissions());
    if (immediate) {
      settled();
    }
    return Reply.json(job);
  }

  private JsonObject job(List<String> ids, Request request) {
    return jobs.get(ids.get(0), ids.get(1), request.parameter("location"));
  }

  private Reply insertTable(String dataset, JsonObject resource) {
    String name = Catalog.name(Json.object(resource, "tableReference"));
    if (!name.startsWith(dataset + ".")) {
      throw ApiError.invalid("The table reference does not match the URL.");
    }
    catalog.create(name, resource);
    return Reply.json(catalog.resource(name));
  }

  private Reply patchTable(String name, Request request) {
    String version = request.header("If-Match");
    if (version != null && !version.equals(Json.text(catalog.get(name).resource, "etag"))) {
      throw new ApiError(412, "conditionNotMet", "Precondition check failed.");
    }
    catalog.patch(name, request.json());
    return Reply.json(catalog.resource(name));
  }

  private Reply grants(String table) {
    List<String> viewers = catalog.get(table).viewers;
    JsonObject binding = Json.of("members", Json.array(viewers.stream().map(JsonPrimitive::new)));
    binding.addProperty("role", "roles/bigquery.dataViewer");
    return Reply.json(
        viewers.isEmpty() ? new JsonObject() : Json.of("bindings", Json.array(Stream.of(binding))));
  }

  /** A table's or a query result's rows, for the Storage Read API. */
  synchronized Result read(String table) {
    Result result = jobs.anonymous(table);
    if (result != null) {
      return result;
    }
    StoredTable stored = settled().get(table);
    stored.requireAllRows();
    return new Result(stored.fields(), catalog.engine.select("FROM " + stored.visible()).rows());
  }
}
