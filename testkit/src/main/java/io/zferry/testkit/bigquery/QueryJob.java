package io.zferry.testkit.bigquery;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One statement or transaction of GoogleSQL. Names, strings and parameters are translated, and the
 * rest must lie in what GoogleSQL and DuckDB share. Of DDL it knows row access policies, table
 * copies and wider types.
 */
final class QueryJob {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?is)(?<!IS DISTINCT )\\b(?<keyword>FROM|JOIN|INTO|USING|UPDATE|TABLE)\\s+(?<table>`[^`]+`|\\w[\\w.-]*)"
              + "|`(?<name>[^`]+)`|@(?<parameter>\\w+)"
              + "|(?<quote>['\"])(?<text>(?:\\\\.|(?!\\k<quote>).)*+)\\k<quote>");
  private static final Pattern ROW_POLICY =
      Pattern.compile(
          "CREATE (?:OR REPLACE )?ROW ACCESS POLICY (\\w+) ON `(.+)` GRANT TO \\('(.+)'\\)"
              + " FILTER USING \\((.+)\\)");
  private static final Pattern TABLE_COPY =
      Pattern.compile(
          "CREATE OR REPLACE TABLE `(.+)` COPY `(.+)`"
              + "( OPTIONS \\(expiration_timestamp = (?:NULL|TIMESTAMP_MILLIS\\((\\d+)\\))"
              + "(?:, partition_expiration_days = (NULL|[\\d.]+))?\\))?");
  private static final Pattern SET_TYPE =
      Pattern.compile("ALTER TABLE `(.+)` ALTER COLUMN `(.+)` SET DATA TYPE (\\w+)");
  private static final Pattern TRANSACTION =
      Pattern.compile("(?s)BEGIN TRANSACTION;\n(.+);\nCOMMIT TRANSACTION");
  private static final Pattern DML = Pattern.compile("(?i)INSERT|UPDATE|DELETE|MERGE|TRUNCATE");
  private static final Pattern SELECT = Pattern.compile("(?i)SELECT|WITH|\\(");
  private static final int SQL_LENGTH = 1 << 20;

  private final Catalog catalog;
  private final JsonObject job;
  private final String project;
  private final List<StoredTable> read = new ArrayList<>();
  private @Nullable Result result;
  private long changedRows = -1;
  private long insertedRows;

  QueryJob(Catalog catalog, JsonObject job, String project) {
    this.catalog = catalog;
    this.job = job;
    this.project = project;
  }

  /** Returns the job's statistics. With no location, it runs where its tables are. */
  JsonObject run(@Nullable String location) {
    String sql = Json.text(job, "query").strip();
    if (!Json.text(job, "useLegacySql", "true").equals("false") || sql.length() > SQL_LENGTH) {
      throw refusal("The query is too long, or is in legacy SQL.");
    }
    Matcher transaction = TRANSACTION.matcher(sql);
    if (transaction.matches()) {
      transact(transaction.group(1).split(";\n"), location);
      return Json.of("query", Json.of("statementType", "SCRIPT"));
    }
    Matcher policy = ROW_POLICY.matcher(sql);
    Matcher copy = TABLE_COPY.matcher(sql);
    Matcher setType = SET_TYPE.matcher(sql);
    if (setType.matches()) {
      catalog.setType(setType.group(1), setType.group(2), setType.group(3));
    } else if (policy.matches()) {
      List<StoredTable.RowPolicy> policies = catalog.get(policy.group(2)).policies;
      policies.removeIf(old -> old.name().equals(policy.group(1)));
      policies.add(new StoredTable.RowPolicy(policy.group(1), policy.group(3), policy.group(4)));
    } else if (copy.matches()) {
      replaceByCopy(copy);
    } else {
      String translated =
          Dialect.translate(TOKEN.matcher(sql).replaceAll(token -> translated((Matcher) token)));
      read.forEach(table -> check(table, sql, location));
      Rules.check(sql, read);
      if (DML.matcher(sql).lookingAt() && !read.isEmpty()) {
        read.get(0).requireAllRows();
        change(read.get(0), sql, translated);
        result = new Result(read.get(0).fields(), List.of());
      } else if (SELECT.matcher(sql).lookingAt()) {
        result = catalog.engine.select(translated);
      } else {
        throw refusal("Syntax error, or a statement that the stand-in does not know: " + sql);
      }
    }
    return statistics();
  }

  private void change(StoredTable table, String sql, String translated) {
    Partitions partitions = new Partitions(catalog.engine, table);
    boolean replaces = sql.matches("(?s)MERGE .* ON FALSE .*");
    if (read.size() == 2 && (replaces || sql.startsWith("INSERT"))) {
      partitions.requireWithinLimit(read.get(1).sql());
    }
    long before = replaces ? catalog.count(table) : 0;
    changedRows = catalog.engine.execute(translated);
    if (replaces || sql.startsWith("INSERT")) {
      insertedRows = changedRows - before;
    }
    partitions.dropExpired();
    table.touch();
  }

  private JsonObject statistics() {
    JsonObject query = new JsonObject();
    if (insertedRows > 0) {
      query.add("dmlStats", Json.of("insertedRowCount", Long.toString(insertedRows)));
    }
    JsonObject statistics = Json.of("query", query);
    if (read.stream().anyMatch(table -> !table.masked.isEmpty())) {
      statistics.add(
          "dataMaskingStatistics", Json.of("dataMaskingApplied", new JsonPrimitive(true)));
    }
    if (read.stream().anyMatch(table -> !table.policies.isEmpty())) {
      statistics.add(
          "rowLevelSecurityStatistics",
          Json.of("rowLevelSecurityApplied", new JsonPrimitive(true)));
    }
    return statistics;
  }

  /** Runs statements that each end a line. An error rolls them all back. */
  private void transact(String[] statements, @Nullable String location) {
    catalog.engine.execute("BEGIN");
    String ending = "ROLLBACK";
    try {
      for (String statement : statements) {
        if (!DML.matcher(statement).lookingAt() && !SELECT.matcher(statement).lookingAt()) {
          throw refusal("DDL statements are not supported in a transaction.");
        }
        JsonObject child = job.deepCopy();
        child.addProperty("query", statement);
        new QueryJob(catalog, child, project).run(location);
      }
      ending = "COMMIT";
    } finally {
      catalog.engine.execute(ending);
    }
  }

  boolean isSelect() {
    return result != null && changedRows < 0;
  }

  Result result() {
    return requireNonNull(result);
  }

  JsonObject page(Request request, int size) {
    JsonObject page = result == null ? new JsonObject() : result.page(request, size);
    if (result != null) {
      page.add("schema", Field.json(result.fields()));
    }
    if (changedRows >= 0) {
      page.addProperty("numDmlAffectedRows", Long.toString(changedRows));
    }
    return page;
  }

  private void check(StoredTable table, String sql, @Nullable String location) {
    if (location != null) {
      catalog.requireIn(location, table.name);
    }
    boolean onlyAppends = sql.matches("(?is)INSERT.*") && table.equals(read.get(0));
    if (Json.text(table.resource, "requirePartitionFilter", "").equals("true")
        && !onlyAppends
        && !sql.matches(
            "(?is).*\\b(WHERE|AND)\\b.*"
                + table.partitionColumn()
                + "`? *(IS|IN|BETWEEN|[<=>]).*")) {
      throw refusal("Cannot query over table " + table.name + " without a partition filter.");
    }
  }

  /** The new table inherits the source's options, its expiry too, and nothing of the old one. */
  private void replaceByCopy(Matcher statement) {
    StoredTable source = catalog.get(statement.group(2));
    StoredTable old = catalog.tables.get(statement.group(1));
    if (old != null && !old.arrangement().equals(source.arrangement())) {
      throw refusal("Cannot replace a table with a different partitioning spec.");
    }
    JsonObject resource = source.resource.deepCopy();
    resource.remove("creationTime");
    if (statement.group(4) != null) {
      resource.addProperty("expirationTime", statement.group(4));
    } else if (statement.group(3) != null) {
      resource.remove("expirationTime");
    }
    String days = statement.group(5);
    JsonObject time = Json.object(resource, "timePartitioning");
    if (days == null) {
      catalog.inheritPartitionExpiration(statement.group(1), resource);
    } else if (days.equals("NULL")) {
      time.remove("expirationMs");
    } else {
      time.addProperty(
          "expirationMs", Long.toString(Math.round(Double.parseDouble(days) * 86_400_000)));
    }
    catalog.insert(catalog.put(new StoredTable(statement.group(1), resource)), source.sql());
  }

  private String translated(Matcher token) {
    String text;
    if (token.group("table") != null) {
      text = token.group("keyword") + " " + table(token.group("table"));
    } else if (token.group("name") != null) {
      text = Engine.quoted(token.group("name"));
    } else if (token.group("parameter") != null) {
      text = parameter(token.group("parameter"));
    } else {
      text = Engine.literal(token.group("text").replaceAll("\\\\(['\"\\\\])", "$1"));
    }
    return Matcher.quoteReplacement(text);
  }

  private String table(String written) {
    String name = written.replace("`", "");
    JsonObject dataset = Json.object(job, "defaultDataset");
    String prefix = Json.text(dataset, "projectId", project) + ".";
    for (String start : List.of("", prefix, prefix + Json.text(dataset, "datasetId", "") + ".")) {
      StoredTable table = catalog.tables.get(start + name);
      if (table != null) {
        read.add(table);
        boolean isTarget = read.size() == 1 && DML.matcher(Json.text(job, "query")).lookingAt();
        return isTarget ? table.sql() : table.visible();
      }
    }
    if (name.contains(".")) {
      throw ApiError.notFound("Table " + name);
    }
    return name;
  }

  private String parameter(String name) {
    for (JsonElement element : Json.list(job, "queryParameters")) {
      JsonObject parameter = element.getAsJsonObject();
      if (Json.text(parameter, "name").equals(name)) {
        String type = Json.text(Json.object(parameter, "parameterType"), "type");
        String value = Json.text(Json.object(parameter, "parameterValue"), "value");
        return "CAST("
            + Engine.literal(value)
            + " AS "
            + (type.equals("NUMERIC") ? "DECIMAL(38,9)" : type)
            + ")";
      }
    }
    throw refusal("Query parameter '" + name + "' not found");
  }

  private static ApiError refusal(String message) {
    return new ApiError(400, "invalidQuery", message);
  }
}
