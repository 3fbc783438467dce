package io.zferry.testkit.bigquery;

import com.google.gson.JsonObject;
import io.zferry.testkit.ApiError;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** A table's resource and policies. Its rows are in the engine. */
final class StoredTable {
  /** A row access policy. */
  record RowPolicy(String name, String grantee, String filter) {}

  private static final AtomicLong CLOCK = new AtomicLong(System.currentTimeMillis());
  private static final List<String> ARRANGEMENT =
      List.of("timePartitioning", "rangePartitioning", "clustering");

  final String name;
  final JsonObject resource;
  final List<RowPolicy> policies = new ArrayList<>();
  final List<String> viewers = new ArrayList<>();

  /** The columns that the caller reads as NULL. */
  final List<String> masked = new ArrayList<>();

  /** Whether a column was ever dropped or renamed, which changes the physical schema. */
  boolean altered;

  /** Refuses a resource that BigQuery would. */
  StoredTable(String name, JsonObject resource) {
    this.name = name;
    this.resource = resource;
    List<Field> fields = fields();
    if (fields.isEmpty()) {
      throw ApiError.invalid("The stand-in has no tables without a schema.");
    }
    JsonObject time = Json.object(resource, "timePartitioning");
    if (resource.has("timePartitioning")) {
      String unit = Json.text(time, "type");
      if (resource.has("rangePartitioning") || !unit.matches("HOUR|DAY|MONTH|YEAR")) {
        throw ApiError.invalid("Invalid partitioning specification.");
      }
      if (time.has("field")) {
        require(Json.text(time, "field"), unit.equals("HOUR") ? "TIMESTAMP" : "TIMESTAMP|DATE");
      }
    }
    if (resource.has("rangePartitioning")) {
      require(partitionColumn(), "INTEGER");
    }
    List<String> clustered = Json.texts(Json.object(resource, "clustering"), "fields");
    if (clustered.size() > 4) {
      throw ApiError.invalid("A table can have up to 4 clustering fields.");
    }
    clustered.forEach(column -> require(column, "(?!FLOAT|BYTES|RECORD).*"));
    if (!resource.has("creationTime")) {
      resource.addProperty("creationTime", Long.toString(CLOCK.incrementAndGet()));
    }
    resource.addProperty("type", "TABLE");
    touch();
  }

  /** Notes a change to the rows or to the resource. */
  void touch() {
    resource.addProperty("etag", UUID.randomUUID().toString());
    resource.addProperty("lastModifiedTime", Long.toString(CLOCK.incrementAndGet()));
  }

  private void require(String column, String types) {
    if (Field.find(fields(), column)
        .filter(field -> field.type().matches(types) && !field.isRepeated())
        .isEmpty()) {
      throw ApiError.invalid("The field " + column + " cannot partition or cluster the table.");
    }
  }

  List<Field> fields() {
    return Field.schema(Json.object(resource, "schema"));
  }

  String sql() {
    return Engine.quoted(name);
  }

  String partitionColumn() {
    String byTime = Json.text(Json.object(resource, "timePartitioning"), "field", "_PARTITIONTIME");
    return Json.text(Json.object(resource, "rangePartitioning"), "field", byTime);
  }

  /** The settings that must agree between the two sides of a copy. */
  JsonObject arrangement() {
    JsonObject settings = arrangementOf(resource);
    Json.object(settings, "timePartitioning").remove("expirationMs");
    return settings;
  }

  static JsonObject arrangementOf(JsonObject resourceOrJob) {
    JsonObject settings = new JsonObject();
    ARRANGEMENT.stream()
        .filter(resourceOrJob::has)
        .forEach(name -> settings.add(name, resourceOrJob.get(name).deepCopy()));
    return settings;
  }

  /** The rows and values that the caller's queries see. */
  String visible() {
    if (showsAllRows() && masked.isEmpty()) {
      return sql();
    }
    String filter =
        policies.stream()
            .filter(policy -> policy.grantee().equals(BigQueryService.CALLER))
            .map(policy -> " OR " + policy.filter())
            .collect(Collectors.joining("", Boolean.toString(policies.isEmpty()), ""));
    String columns =
        fields().stream()
            .map(
                field ->
                    (masked.contains(field.name()) ? "IF(false, %1$s, NULL) AS %1$s" : "%s")
                        .formatted(Engine.quoted(field.name())))
            .collect(Collectors.joining(", "));
    return "(SELECT " + columns + " FROM " + sql() + " WHERE " + filter + ")";
  }

  boolean showsAllRows() {
    return policies.isEmpty()
        || policies.stream()
            .anyMatch(
                policy ->
                    policy.grantee().equals(BigQueryService.CALLER)
                        && policy.filter().equalsIgnoreCase("TRUE"));
  }

  /** All but a query needs a policy whose filter is TRUE. */
  void requireAllRows() {
    if (!showsAllRows()) {
      throw new ApiError(
          403,
          "accessDenied",
          "User does not have full access to " + name + " due to row policies.");
    }
  }
}
