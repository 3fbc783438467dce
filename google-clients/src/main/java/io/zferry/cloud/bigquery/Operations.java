package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.Dataset;
import com.google.api.services.bigquery.model.DatasetReference;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableDataInsertAllRequest;
import com.google.api.services.bigquery.model.TableDataInsertAllResponse;
import com.google.api.services.bigquery.model.TableFieldSchema;
import io.zferry.error.ZferryException;
import io.zferry.run.table.QueryResults;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** BigQuery's own operations as a user asks for them, with no staging and no second job. */
public final class Operations {
  private final BigQueryClient client;

  public Operations(BigQueryClient client) {
    this.client = client;
  }

  /** Starts a job under an id that was never used, so that a repeated request starts no other. */
  public Job start(String id, JobConfiguration work) {
    if (work.getQuery() != null) {
      work.getQuery().setDefaultDataset(client.defaultDataset());
    }
    return client.jobs().start(id, work);
  }

  /** The job once it has ended, well or not. It sleeps between polls. */
  public Job await(Job started, Instant deadline) {
    return client.jobs().finished(started, deadline);
  }

  /** Streams the result of a query that has succeeded. */
  public void read(Job query, QueryResults out) {
    new Queries(client).read(query.getJobReference(), out);
  }

  /** How many rows a query that has succeeded gave, unless it has no result. */
  public Optional<Long> countRows(Job query) {
    return new Queries(client).countRows(query.getJobReference());
  }

  /** Says whether the table was created, which it is not if its name is taken. */
  public boolean create(TableName name, Table table) {
    return client.create(name, table);
  }

  /** A missing table is not an error. */
  public void delete(TableName name) {
    client.delete(name);
  }

  public void deleteModel(TableName name) {
    client.attempt(
        api -> api.models().delete(name.project(), name.dataset(), name.table()),
        BigQueryClient.NOT_FOUND);
  }

  /** Says whether the dataset was created, which it is not if its name is taken. */
  public boolean createDataset(TableName anyTable, Dataset dataset) {
    dataset.setDatasetReference(
        new DatasetReference().setProjectId(anyTable.project()).setDatasetId(anyTable.dataset()));
    return client
        .attempt(
            api -> api.datasets().insert(anyTable.project(), dataset), BigQueryClient.DUPLICATE)
        .isPresent();
  }

  /** BigQuery refuses this while the dataset holds a table. */
  public void deleteDataset(TableName anyTable) {
    client.attempt(
        api -> api.datasets().delete(anyTable.project(), anyTable.dataset()),
        BigQueryClient.NOT_FOUND);
  }

  /** Streams one row, of which only the columns that the table has are sent. */
  public void insert(TableName name, String insertId, Map<String, String> cells) {
    Map<String, Object> row = new LinkedHashMap<>();
    for (TableFieldSchema field : client.get(name).getSchema().getFields()) {
      String value = cells.get(field.getName().toLowerCase(Locale.ROOT));
      if (value != null) {
        row.put(field.getName(), value);
      }
    }
    TableDataInsertAllRequest request =
        new TableDataInsertAllRequest()
            .setRows(
                List.of(new TableDataInsertAllRequest.Rows().setInsertId(insertId).setJson(row)));
    TableDataInsertAllResponse answer =
        client.call(
            api ->
                api.tabledata().insertAll(name.project(), name.dataset(), name.table(), request));
    if (answer.getInsertErrors() != null && !answer.getInsertErrors().isEmpty()) {
      throw ZferryException.setup(
          "BigQuery refused the row: "
              + answer.getInsertErrors().get(0).getErrors().get(0).getMessage());
    }
  }
}
