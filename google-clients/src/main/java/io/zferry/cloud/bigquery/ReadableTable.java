package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableReference;
import io.zferry.error.ZferryException;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table that the Storage Read API can read: one of the user's, or a query's result.
 *
 * @param path its name in that API
 * @param ordered whether its rows have an order, which only a single stream keeps
 * @param rows how many rows a query gave
 */
public record ReadableTable(String path, boolean ordered, @Nullable Long rows) {
  /**
   * A word in a comment or a window only costs parallelism, and a missed one would cost the order.
   */
  private static final Pattern ORDER = Pattern.compile("(?i)\\bORDER\\b");

  public static ReadableTable ofQuery(BigQueryClient client, String sql, boolean allowRestricted) {
    ReadOnlySql.require(sql);
    Job job = new Queries(client).finished(sql, Map.of(), allowRestricted);
    TableReference result = job.getConfiguration().getQuery().getDestinationTable();
    String statement = job.getStatistics().getQuery().getStatementType();
    if (result == null || !"SELECT".equals(statement)) {
      throw ZferryException.setup(
          "Only a single SELECT can be exported, but BigQuery ran this as " + statement + ".");
    }
    long rows = new Queries(client).countRows(job.getJobReference()).orElseThrow();
    return new ReadableTable(path(result), ORDER.matcher(sql).find(), rows);
  }

  /**
   * A query reads what that API cannot: a view, an external table, or a table with row policies.
   */
  public static ReadableTable ofTable(
      BigQueryClient client, String table, boolean allowRestricted) {
    TableName name = client.name(table);
    Table found = client.get(name);
    if (!"TABLE".equals(found.getType())) {
      return ofQuery(client, "SELECT * FROM " + name.sql(), allowRestricted);
    }
    Policies policies = Policies.of(client.jobs(), name, found);
    if (!allowRestricted) {
      new Restrictions(policies.onRows(), policies.onColumns(), false).requireNone();
    }
    return policies.onRows()
        ? ofQuery(client, everyRow(name, found), true)
        : new ReadableTable(path(name.reference()), false, null);
  }

  /** A relation of all of a table's rows, also where its queries must filter on the partition. */
  public static String everyRow(BigQueryClient client, String table) {
    TableName name = client.name(table);
    return "(" + everyRow(name, client.get(name)) + ")";
  }

  private static String everyRow(TableName name, Table table) {
    return "SELECT * FROM " + name.sql() + " AS t WHERE " + Partitioning.everyRow(table, "t");
  }

  private static String path(TableReference table) {
    return "projects/"
        + table.getProjectId()
        + "/datasets/"
        + table.getDatasetId()
        + "/tables/"
        + table.getTableId();
  }
}
