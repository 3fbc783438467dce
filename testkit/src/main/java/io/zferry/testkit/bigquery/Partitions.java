package io.zferry.testkit.bigquery;

import com.google.gson.JsonObject;
import io.zferry.testkit.ApiError;
import java.util.Optional;

/** BigQuery's rules for the partitions of one table. */
record Partitions(Engine engine, StoredTable table) {
  private static final int PER_JOB = 4_000;

  /** Refuses a job whose rows lie in too many partitions. */
  void requireWithinLimit(String rows) {
    Optional<String> partition = partition();
    if (partition.isEmpty()) {
      return;
    }
    String count = "SELECT count(DISTINCT %s) n FROM %s".formatted(partition.get(), rows);
    long touched = engine.select(count).rows().get(0).get("n").getAsLong();
    if (touched > PER_JOB) {
      throw ApiError.invalid(
          "Too many partitions produced by query, allowed 4000, query produces at least "
              + touched
              + " partitions");
    }
  }

  /** A partition expires when its end is longer ago than the table's partition expiration. */
  void dropExpired() {
    JsonObject time = Json.object(table.resource, "timePartitioning");
    if (time.has("expirationMs") && time.has("field")) {
      engine.execute(
          "DELETE FROM %s WHERE epoch_ms(%s + INTERVAL 1 %s) + %s <= %d"
              .formatted(
                  table.sql(),
                  partition().orElseThrow(),
                  Json.text(time, "type"),
                  Json.text(time, "expirationMs"),
                  System.currentTimeMillis()));
    }
  }

  /** The SQL for a row's partition, which is NULL for a value outside all of them. */
  private Optional<String> partition() {
    String column = Engine.quoted(table.partitionColumn());
    JsonObject time = Json.object(table.resource, "timePartitioning");
    JsonObject range = Json.object(Json.object(table.resource, "rangePartitioning"), "range");
    if (time.has("field")) {
      return Optional.of(
          "IF(year(%1$s) BETWEEN 1960 AND 2159, date_trunc('%2$s', %1$s), NULL)"
              .formatted(column, Json.text(time, "type")));
    }
    return range.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "IF(%1$s >= %2$s AND %1$s < %3$s, (%1$s - (%2$s)) // %4$s, NULL)"
                .formatted(
                    column,
                    Json.text(range, "start"),
                    Json.text(range, "end"),
                    Json.text(range, "interval")));
  }
}
