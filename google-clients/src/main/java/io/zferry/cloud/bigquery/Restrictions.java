package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.DataMaskingStatistics;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobStatistics;
import com.google.api.services.bigquery.model.RowLevelSecurityStatistics;
import io.zferry.error.Message;
import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The policies that may have hidden data from a reader. BigQuery applies them without an error, and
 * does not say whether a row or value was in fact hidden.
 *
 * @param inScript whether the job was a script, whose statements are jobs with reports of their own
 */
public record Restrictions(boolean onRows, boolean onColumns, boolean inScript) {
  /** The option that accepts such data. */
  public static final OptionRef ALLOW = OptionRef.option("allow-restricted");

  /** Those that a finished query or extract job reports. */
  public static Restrictions of(Job job) {
    JobStatistics statistics = Objects.requireNonNullElse(job.getStatistics(), new JobStatistics());
    RowLevelSecurityStatistics rows = statistics.getRowLevelSecurityStatistics();
    DataMaskingStatistics columns = statistics.getDataMaskingStatistics();
    return new Restrictions(
        rows != null && Boolean.TRUE.equals(rows.getRowLevelSecurityApplied()),
        columns != null && Boolean.TRUE.equals(columns.getDataMaskingApplied()),
        statistics.getQuery() != null && "SCRIPT".equals(statistics.getQuery().getStatementType()));
  }

  /** Fails if there are any. The message names the option that accepts them. */
  public void requireNone(Message allowingOption) {
    if (onRows || onColumns) {
      List<String> effects = new ArrayList<>();
      if (onRows) {
        effects.add("row access policies may have hidden rows");
      }
      if (onColumns) {
        effects.add("data masking may have replaced values");
      }
      throw ZferryException.setup(
          "The data in BigQuery is restricted: %s. If this account sees all the data that you need, use %s.",
          String.join(", and ", effects), allowingOption);
    }
    if (inScript) {
      throw ZferryException.setup(
          "The query is a script, so zferry cannot tell whether BigQuery's policies hid any rows or values. Write it as one statement or, if this account sees all the data that you need, use %s.",
          allowingOption);
    }
  }

  void requireNone() {
    requireNone(Message.of("%s", ALLOW));
  }
}
