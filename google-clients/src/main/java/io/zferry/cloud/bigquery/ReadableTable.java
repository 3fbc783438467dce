package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.Job;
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

  public static ReadableTable ofQuery(BigQueryClient client, String sql) {
    Job job = new Queries(client).finished(sql, Map.of());
    TableReference result = job.getConfiguration().getQuery().getDestinationTable();
    String statement = job.getStatistics().getQuery().getStatementType();
    if (result == null || !"SELECT".equals(statement)) {
      throw ZferryException.setup(
          "Only a single SELECT can be exported, but BigQuery ran this as " + statement + ".");
    }
    long rows = new Queries(client).countRows(job.getJobReference()).orElseThrow();
    return new ReadableTable(path(result), ORDER.matcher(sql).find(), rows);
  }

  /** That API reads no view or external table, so a query reads those. */
  public static ReadableTable ofTable(BigQueryClient client, String table) {
    TableName name = client.name(table);
    return "TABLE".equals(client.get(name).getType())
        ? new ReadableTable(path(name.reference()), false, null)
        : ofQuery(client, "SELECT * FROM " + name.sql());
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
