package io.zferry.cloud.bigquery;

import com.google.api.client.util.Data;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TimePartitioning;
import io.zferry.error.ZferryException;
import io.zferry.run.table.FirstRow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * A scratch table that holds one attempt's rows.
 *
 * @param settings what it is created with, apart from its columns
 */
record StagingTable(BigQueryClient client, Jobs jobs, TableName name, Table settings) {
  /** How queries call the table. */
  static final String ALIAS = "zferry_staged";

  private static final Duration LIFETIME = Duration.ofDays(2);
  private static final Duration LONGEST_JOB = Duration.ofHours(6);

  static StagingTable beside(BigQueryClient client, Jobs jobs, TableName target, Table settings) {
    String id = UUID.randomUUID().toString().replace("-", "");
    return new StagingTable(client, jobs, target.sibling("zferry_staging_" + id), settings);
  }

  /** Creates the empty table. It expires as a whole after its jobs, and no partition expires. */
  void create(List<TableFieldSchema> fields, int loadJobs) {
    Duration life = LIFETIME.plus(LONGEST_JOB.multipliedBy(loadJobs - 1));
    client.createIfMissing(
        name,
        settings.setExpirationTime(Instant.now().plus(life).toEpochMilli()),
        BigQuerySchemas.relaxed(fields));
    if (settings.getTimePartitioning() == null) {
      return;
    }
    // A new table inherits its dataset's partition expiration, and only a patch can remove that.
    TimePartitioning inherited = client.get(name).getTimePartitioning();
    if (inherited.getExpirationMs() != null) {
      Table patch = new Table().setTimePartitioning(inherited.setExpirationMs(Data.NULL_LONG));
      client.call(api -> api.tables().patch(name.project(), name.dataset(), name.table(), patch));
    }
  }

  /** Computes one row from all rows, after joining each to the items of its lists. */
  FirstRow aggregate(String expressions, String joins) {
    String sql =
        "SELECT "
            + expressions
            + " FROM "
            + name.sql()
            + " AS "
            + ALIAS
            + joins
            + " WHERE "
            + Partitioning.everyRow(settings, ALIAS);
    return new Queries(client).firstRow(jobs, Jobs.sql(sql));
  }

  long count(String expression) {
    return Long.parseLong(aggregate("COUNT(" + expression + ")", "").text(0).orElseThrow());
  }

  void discard() {
    try {
      client.delete(name);
    } catch (ZferryException e) {
      // The table expires by itself, and this failure must not hide the load's own result.
    }
  }
}
