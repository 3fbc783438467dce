package io.zferry.zos.doctor;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableSchema;
import io.zferry.cloud.bigquery.BigQueryClient;
import io.zferry.cloud.bigquery.Operations;
import io.zferry.cloud.bigquery.Queries;
import io.zferry.cloud.bigquery.TableName;
import io.zferry.error.ZferryException;
import io.zferry.run.table.QueryResults;
import io.zferry.run.table.QueryValue;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Checks BigQuery with the caller's own credentials. */
public final class TableChecks {
  private final BigQueryClient client;

  public TableChecks(Services services) {
    client = new BigQueryClient(services.to("bigquery"), services.project(), null, null);
  }

  /** Runs a query that needs no table. */
  public String query() {
    BigDecimal amount = Sample.ROWS.get(0).amount();
    List<List<QueryValue>> rows = rows("SELECT @a AS AMOUNT", Map.of("a", QueryValue.of(amount)));
    require(List.of(List.of(exact(amount))), rows);
    return "Ran a query.";
  }

  /** Creates a table, inserts the sample's values and reads them back. */
  public String roundTrip(TableName table) {
    new Operations(client)
        .create(
            table,
            new Table()
                .setSchema(
                    new TableSchema()
                        .setFields(
                            List.of(
                                column("ROW_ID", "INT64"),
                                column("HOLDER", "STRING"),
                                column("AMOUNT", "NUMERIC"),
                                column("BALANCE", "NUMERIC")))));
    List<List<QueryValue>> sent = Sample.ROWS.stream().map(TableChecks::values).toList();
    Map<String, QueryValue> parameters = new LinkedHashMap<>();
    StringJoiner tuples = new StringJoiner(", ");
    for (List<QueryValue> row : sent) {
      StringJoiner tuple = new StringJoiner(", ", "(", ")");
      for (QueryValue value : row) {
        String name = "p" + parameters.size();
        parameters.put(name, value);
        tuple.add("@" + name);
      }
      tuples.add(tuple.toString());
    }
    String columns = "ROW_ID, HOLDER, AMOUNT, BALANCE";
    rows("INSERT INTO " + table.sql() + " (" + columns + ") VALUES " + tuples, parameters);
    require(
        sent, rows("SELECT " + columns + " FROM " + table.sql() + " ORDER BY ROW_ID", Map.of()));
    return sent.size() + " rows came back unchanged from " + table;
  }

  /** A caller that only launches jobs may have no access to BigQuery, which is not a fault. */
  public String delete(TableName table) {
    try {
      new Operations(client).delete(table);
      return "Deleted " + table;
    } catch (ZferryException failed) {
      if (failed.kind() == ZferryException.Kind.INTERNAL) {
        throw failed;
      }
      return "BigQuery deletes "
          + table
          + " within an hour. These credentials could not delete it now.";
    }
  }

  private static TableFieldSchema column(String name, String type) {
    return new TableFieldSchema().setName(name).setType(type);
  }

  private static List<QueryValue> values(Sample.Row row) {
    return List.of(
        exact(BigDecimal.valueOf(row.id())),
        new QueryValue.Text(row.holder()),
        exact(row.amount()),
        exact(row.balance()));
  }

  private static QueryValue exact(BigDecimal number) {
    return QueryValue.of(number.stripTrailingZeros());
  }

  private static void require(List<List<QueryValue>> sent, List<List<QueryValue>> returned) {
    if (!sent.equals(returned)) {
      throw ZferryException.data("BigQuery was sent %s, but returned %s.", sent, returned);
    }
  }

  private List<List<QueryValue>> rows(String sql, Map<String, QueryValue> parameters) {
    List<List<QueryValue>> rows = new ArrayList<>();
    new Queries(client)
        .run(
            sql,
            parameters,
            false,
            new QueryResults() {
              @Override
              public void columns(List<String> names) {}

              @Override
              public void row(List<QueryValue> values) {
                rows.add(
                    values.stream()
                        .map(
                            value ->
                                value instanceof QueryValue.Numeric number
                                    ? exact(new BigDecimal(number.digits()))
                                    : value)
                        .toList());
              }
            });
    return rows;
  }
}
