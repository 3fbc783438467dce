package io.zferry.cloud.bigquery;

import static java.util.Objects.requireNonNull;

import com.google.api.client.util.Data;
import com.google.api.services.bigquery.model.GetQueryResultsResponse;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobReference;
import com.google.api.services.bigquery.model.QueryParameter;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableRow;
import io.zferry.run.table.FirstRow;
import io.zferry.run.table.QueryResults;
import io.zferry.run.table.QueryValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs GoogleSQL, and streams its result page by page. */
public final class Queries {
  private final BigQueryClient client;

  public Queries(BigQueryClient client) {
    this.client = client;
  }

  /** Runs SQL with named parameters. For {@code allowRestricted}, see {@link Restrictions}. */
  public void run(
      String sql, Map<String, QueryValue> parameters, boolean allowRestricted, QueryResults out) {
    read(finished(sql, parameters, allowRestricted).getJobReference(), out);
  }

  /** Runs a user's SQL to its end. */
  Job finished(String sql, Map<String, QueryValue> parameters, boolean allowRestricted) {
    JobConfiguration work =
        QueryParameters.addTo(
            Jobs.sql(sql),
            parameters.entrySet().stream()
                .map(each -> parameter(each.getKey(), each.getValue()))
                .toList());
    // Google does not promise that a cached result reports the policies that shaped it.
    work.getQuery().setDefaultDataset(client.defaultDataset()).setUseQueryCache(allowRestricted);
    Jobs jobs =
        client.defaultDataset() == null ? client.jobs() : client.jobsNear(client.name("any"));
    Job job = jobs.runOnce(work);
    if (!allowRestricted) {
      Restrictions.of(job).requireNone();
    }
    return job;
  }

  private static QueryParameter parameter(String name, QueryValue value) {
    String type = "STRING";
    String text;
    if (value instanceof QueryValue.Numeric numeric) {
      text = numeric.digits();
      type =
          text.matches("-?\\d{1,18}")
              ? "INT64"
              : text.matches("-?\\d{1,29}(\\.\\d{1,9})?") ? "NUMERIC" : "BIGNUMERIC";
    } else {
      text = ((QueryValue.Text) value).text();
    }
    return QueryParameters.of(name, type, text);
  }

  /** Runs a query that changes nothing. */
  FirstRow firstRow(Jobs jobs, JobConfiguration query) {
    FirstRow first = new FirstRow();
    read(jobs.run(query).getJobReference(), first);
    return first;
  }

  /** How many rows a query that has succeeded gave, unless it has no result. */
  Optional<Long> countRows(JobReference job) {
    GetQueryResultsResponse page =
        client.call(
            api ->
                api.jobs()
                    .getQueryResults(job.getProjectId(), job.getJobId())
                    .setLocation(job.getLocation())
                    .setMaxResults(0L));
    return hasRows(page)
        ? Optional.ofNullable(page.getTotalRows()).map(BigInteger::longValueExact)
        : Optional.empty();
  }

  // DML answers with its table's schema, and no rows.
  private static boolean hasRows(GetQueryResultsResponse page) {
    return page.getSchema() != null
        && page.getSchema().getFields() != null
        && page.getNumDmlAffectedRows() == null;
  }

  void read(JobReference job, QueryResults out) {
    GetQueryResultsResponse page = page(job, null);
    if (!hasRows(page)) {
      return;
    }
    List<TableFieldSchema> fields = page.getSchema().getFields();
    out.columns(names(fields));
    while (true) {
      for (TableRow row : Objects.requireNonNullElse(page.getRows(), List.<TableRow>of())) {
        out.row(values(fields, row.getF()));
      }
      if (page.getPageToken() == null) {
        return;
      }
      page = page(job, page.getPageToken());
    }
  }

  private GetQueryResultsResponse page(JobReference job, @Nullable String token) {
    GetQueryResultsResponse page;
    // The service holds each call for ten seconds, so this does not spin.
    do {
      page =
          client.call(
              api ->
                  api.jobs()
                      .getQueryResults(job.getProjectId(), job.getJobId())
                      .setLocation(job.getLocation())
                      .setFormatOptionsUseInt64Timestamp(true)
                      .setPageToken(token));
    } while (!page.getJobComplete());
    return page;
  }

  private static List<String> names(List<TableFieldSchema> fields) {
    return fields.stream().map(TableFieldSchema::getName).toList();
  }

  private static List<QueryValue> values(List<TableFieldSchema> fields, List<?> cells) {
    List<QueryValue> values = new ArrayList<>(fields.size());
    for (int i = 0; i < fields.size(); i++) {
      values.add(value(fields.get(i), cells.get(i)));
    }
    return values;
  }

  /** A cell is {@code {"v": ...}}, and holds text, a list of cells or {@code {"f": cells}}. */
  private static QueryValue value(TableFieldSchema field, Object cell) {
    Object content = ((Map<?, ?>) cell).get("v");
    if (content == null || Data.isNull(content)) {
      return QueryValue.NULL;
    }
    if (content instanceof List<?> items) {
      return new QueryValue.Items(items.stream().map(item -> value(field, item)).toList());
    }
    if (content instanceof Map<?, ?> record) {
      List<?> cells = (List<?>) requireNonNull(record.get("f"));
      return new QueryValue.Members(names(field.getFields()), values(field.getFields(), cells));
    }
    String text = content.toString();
    return switch (field.getType()) {
      case "INTEGER", "INT64", "NUMERIC", "BIGNUMERIC" -> QueryValue.of(new BigDecimal(text));
      case "FLOAT", "FLOAT64" -> QueryValue.of(Double.parseDouble(text));
      case "BOOLEAN", "BOOL" -> new QueryValue.Bool(Boolean.parseBoolean(text));
      case "BYTES" -> QueryValue.of(Base64.getDecoder().decode(text));
      case "TIMESTAMP" ->
          QueryValue.of(
              LocalDateTime.ofInstant(
                  Instant.EPOCH.plus(Long.parseLong(text), ChronoUnit.MICROS), ZoneOffset.UTC));
      default -> new QueryValue.Text(text);
    };
  }
}
