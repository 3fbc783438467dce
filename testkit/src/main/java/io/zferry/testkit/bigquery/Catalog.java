package io.zferry.testkit.bigquery;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.zferry.testkit.ApiError;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The datasets and their tables, named as {@code project.dataset.table}. */
final class Catalog {
  final Engine engine = new Engine();
  final Map<String, String> locations = new HashMap<>();
  final Map<String, Long> partitionExpirations = new HashMap<>();
  final Map<String, StoredTable> tables = new TreeMap<>();

  static String name(JsonObject reference) {
    return Stream.of("projectId", "datasetId", "tableId")
        .map(part -> Json.text(reference, part))
        .collect(Collectors.joining("."));
  }

  String location(String dataset) {
    String location = locations.get(dataset);
    if (location == null) {
      throw ApiError.notFound("Dataset " + dataset);
    }
    return location;
  }

  String locationOfTable(String table) {
    return location(table.substring(0, table.lastIndexOf('.')));
  }

  void requireIn(String location, String table) {
    if (!locationOfTable(table).equalsIgnoreCase(location)) {
      throw ApiError.notFound("Dataset of " + table + " was not found in location " + location);
    }
  }

  StoredTable get(String name) {
    StoredTable table = tables.get(name);
    if (table == null) {
      throw ApiError.notFound("Table " + name);
    }
    return table;
  }

  StoredTable create(String name, JsonObject resource) {
    locationOfTable(name);
    if (tables.containsKey(name)) {
      throw new ApiError(409, "duplicate", "Already Exists: Table " + name);
    }
    inheritPartitionExpiration(name, resource);
    return put(new StoredTable(name, resource));
  }

  /** A new time-partitioned table that states no expiration gets its dataset's default. */
  void inheritPartitionExpiration(String name, JsonObject resource) {
    Long millis = partitionExpirations.get(name.substring(0, name.lastIndexOf('.')));
    JsonObject time = Json.object(resource, "timePartitioning");
    if (millis != null && !time.has("expirationMs")) {
      time.addProperty("expirationMs", millis.toString());
    }
  }

  JsonObject dataset(String name) {
    JsonObject resource = Json.of("location", location(name));
    Long millis = partitionExpirations.get(name);
    if (millis != null) {
      resource.addProperty("defaultPartitionExpirationMs", millis.toString());
    }
    return resource;
  }

  /** Makes an empty table, in the place of any of its name. */
  StoredTable put(StoredTable table) {
    engine.execute("CREATE OR REPLACE TABLE " + table.sql() + Engine.columns(table.fields()));
    tables.put(table.name, table);
    return table;
  }

  void patch(String name, JsonObject changes) {
    StoredTable old = get(name);
    JsonObject resource = old.resource.deepCopy();
    merge(resource, changes);
    StoredTable table = new StoredTable(name, resource);
    Field.requireWithin(old.fields(), table.fields());
    if (!table.partitionColumn().equals(old.partitionColumn())) {
      throw ApiError.invalid("Cannot change partitioning spec for a table.");
    }
    table.policies.addAll(old.policies);
    table.viewers.addAll(old.viewers);
    table.masked.addAll(old.masked);
    table.altered = old.altered;
    engine.execute("CREATE OR REPLACE TABLE incoming AS FROM " + old.sql());
    insert(put(table), "incoming");
  }

  /** Only a top-level column can change its type, and only to one that its values coerce to. */
  void setType(String name, String column, String type) {
    StoredTable table = get(name);
    Field field =
        Field.find(table.fields(), column)
            .orElseThrow(() -> ApiError.invalid("Column not found: " + column));
    List<String> widths = List.of("INTEGER", "NUMERIC", "BIGNUMERIC");
    if (!widths.contains(field.type())
        || field.isRepeated()
        || widths.indexOf(type) <= widths.indexOf(field.type())
        || table.partitionColumn().equals(field.name())) {
      throw ApiError.invalid(
          "ALTER COLUMN SET DATA TYPE cannot change "
              + column
              + " from "
              + field.type()
              + " to "
              + type);
    }
    engine.widen(table.sql(), field.name(), type);
    for (JsonElement each : Json.list(Json.object(table.resource, "schema"), "fields")) {
      if (Json.text(each.getAsJsonObject(), "name").equals(field.name())) {
        each.getAsJsonObject().addProperty("type", type);
      }
    }
    table.altered = true;
    table.touch();
  }

  /** A patch changes only the members that it has, at each level, and a null removes one. */
  private static void merge(JsonObject resource, JsonObject changes) {
    changes
        .asMap()
        .forEach(
            (name, value) -> {
              if (value.isJsonNull()) {
                resource.remove(name);
              } else if (value instanceof JsonObject inner
                  && resource.get(name) instanceof JsonObject old) {
                merge(old, inner);
              } else {
                resource.add(name, value);
              }
            });
  }

  void insert(StoredTable table, String source) {
    engine.execute("INSERT INTO " + table.sql() + " BY NAME FROM " + source);
    new Partitions(engine, table).dropExpired();
    table.touch();
  }

  void delete(String name) {
    engine.execute("DROP TABLE " + get(name).sql());
    tables.remove(name);
  }

  long count(StoredTable table) {
    return engine
        .select("SELECT count(*) n FROM " + table.sql())
        .rows()
        .get(0)
        .get("n")
        .getAsLong();
  }

  JsonObject resource(String name) {
    JsonObject resource = get(name).resource.deepCopy();
    resource.addProperty("numRows", Long.toString(count(get(name))));
    JsonObject key = Json.object(resource, "encryptionConfiguration");
    if (key.has("kmsKeyName")) {
      key.addProperty("kmsKeyName", Json.text(key, "kmsKeyName") + "/cryptoKeyVersions/1");
    }
    return resource;
  }
}
