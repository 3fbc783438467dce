package io.zferry.testkit.bigquery;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.zferry.testkit.ApiError;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Load and copy jobs, with their dispositions. Each changes nothing unless it succeeds. */
final class WriteJobs {
  private static final int URIS = 10_000;

  /** The most bytes that one load takes. */
  long loadLimit = 15L << 40;

  /** How many rows fewer than it was given a copy reports. */
  long copyShortfall;

  private final Catalog catalog;
  private final Function<String, List<String>> listing;
  private final Function<String, byte @Nullable []> objects;

  WriteJobs(
      Catalog catalog,
      Function<String, byte @Nullable []> objects,
      Function<String, List<String>> listing) {
    this.listing = listing;
    this.catalog = catalog;
    this.objects = objects;
  }

  JsonObject load(JsonObject job, String location) throws IOException {
    List<String> uris = Json.texts(job, "sourceUris");
    if (!Json.text(job, "sourceFormat", "CSV").equals("ORC")) {
      throw ApiError.invalid("Error while reading data: the stand-in reads ORC only.");
    }
    if (uris.isEmpty() || uris.size() > URIS) {
      throw ApiError.invalid("A load takes from 1 to 10000 source URIs, not " + uris.size());
    }
    OrcImport orc = new OrcImport(Json.texts(job, "decimalTargetTypes"));
    Map<ByteBuffer, Result> parsed = new HashMap<>();
    List<JsonObject> rows = new ArrayList<>();
    List<Field> fields = null;
    long total = 0;
    List<String> files = uris.stream().flatMap(uri -> matches(uri).stream()).toList();
    for (String uri : files) {
      byte[] bytes = uri.matches("gs://[^/]+(/[^/]+)+") ? objects.apply(uri) : null;
      if (bytes == null) {
        throw ApiError.notFound("URI " + uri);
      }
      total += bytes.length;
      if (total > loadLimit) {
        throw ApiError.invalid(
            "Total data size exceeds max allowed size. Max allowed size is: " + loadLimit);
      }
      Result file = parsed.get(ByteBuffer.wrap(bytes));
      if (file == null) {
        file = orc.read(bytes);
        parsed.put(ByteBuffer.wrap(bytes), file);
      }
      fields = fields == null ? file.fields() : fields;
      Field.requireWithin(file.fields(), fields);
      rows.addAll(file.rows());
    }
    requireNonNull(fields);
    if (Json.text(job, "ignoreUnknownValues", "").equals("true")) {
      List<Field> known = catalog.get(Catalog.name(Json.object(job, "destinationTable"))).fields();
      fields =
          fields.stream().filter(field -> Field.find(known, field.name()).isPresent()).toList();
    }
    JsonObject resource = StoredTable.arrangementOf(job);
    resource.add("schema", Field.json(fields));
    catalog.engine.create("incoming", fields, rows);
    write(job, location, "WRITE_APPEND", new StoredTable("incoming", resource));
    JsonObject statistics = Json.of("outputRows", Integer.toString(rows.size()));
    statistics.addProperty("inputFiles", Integer.toString(files.size()));
    return Json.of("load", statistics);
  }

  /** A wildcard reaches across slashes. One that matches nothing is left to be not found. */
  private List<String> matches(String uri) {
    int star = uri.indexOf('*');
    List<String> found =
        star < 0
            ? List.of()
            : listing.apply(uri.substring(0, star)).stream()
                .filter(name -> name.substring(star).endsWith(uri.substring(star + 1)))
                .toList();
    return found.isEmpty() ? List.of(uri) : found;
  }

  /** Writes the engine's last result to a query's destination table. */
  void store(JsonObject query, String location, List<Field> fields) {
    JsonObject resource = StoredTable.arrangementOf(query);
    resource.add("schema", Field.json(fields));
    write(query, location, "WRITE_EMPTY", new StoredTable("result", resource));
  }

  JsonObject copy(JsonObject job, String location) {
    StoredTable source = catalog.get(Catalog.name(Json.object(job, "sourceTable")));
    catalog.requireIn(location, source.name);
    source.requireAllRows();
    StoredTable old = catalog.tables.get(Catalog.name(Json.object(job, "destinationTable")));
    if (old != null) {
      if (old.altered) {
        throw ApiError.invalid(
            "Maximum limit on diverging physical schemas reached for " + old.name);
      }
      if (!old.arrangement().equals(source.arrangement())) {
        throw ApiError.invalid("Incompatible table partitioning or clustering specification.");
      }
      if (!Json.text(job, "writeDisposition", "").equals("WRITE_TRUNCATE")
          && !old.fields().equals(source.fields())) {
        throw ApiError.invalid("Provided Schema does not match Table " + old.name);
      }
    }
    StoredTable table = write(job, location, "WRITE_EMPTY", source);
    if (!Json.text(job, "writeDisposition", "").equals("WRITE_APPEND")) {
      table.policies.clear();
    }
    table.policies.addAll(source.policies);
    return Json.of(
        "copy", Json.of("copiedRows", Long.toString(catalog.count(source) - copyShortfall)));
  }

  private StoredTable write(JsonObject job, String location, String usual, StoredTable source) {
    String name = Catalog.name(Json.object(job, "destinationTable"));
    catalog.requireIn(location, name);
    String disposition = Json.text(job, "writeDisposition", usual);
    boolean mayCreate = !Json.text(job, "createDisposition", "").equals("CREATE_NEVER");
    StoredTable table = mayCreate ? catalog.tables.get(name) : catalog.get(name);
    if (table == null || disposition.equals("WRITE_TRUNCATE")) {
      JsonObject resource = source.arrangement();
      resource.add("schema", source.resource.get("schema"));
      table = catalog.put(new StoredTable(name, resource));
    } else {
      Field.requireWithin(source.fields(), table.fields());
      JsonElement key = table.resource.get("encryptionConfiguration");
      if (!Objects.equals(key, job.get("destinationEncryptionConfiguration"))) {
        throw ApiError.invalid("The job's encryption key is not that of table " + name);
      }
      switch (disposition) {
        case "WRITE_APPEND" -> {}
        case "WRITE_EMPTY" -> {
          if (catalog.count(table) > 0) {
            throw new ApiError(409, "duplicate", "Already Exists: Table " + name);
          }
        }
        default -> throw ApiError.invalid("The stand-in has no write disposition " + disposition);
      }
    }
    new Partitions(catalog.engine, table).requireWithinLimit(source.sql());
    catalog.insert(table, source.sql());
    return table;
  }
}
