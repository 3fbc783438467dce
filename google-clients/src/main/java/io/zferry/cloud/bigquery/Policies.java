package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import io.zferry.error.ZferryException;
import org.jspecify.annotations.Nullable;

/**
 * What restricts access to a table beyond its dataset's rules.
 *
 * @param caller who runs the jobs, as IAM names a member
 */
record Policies(boolean onRows, boolean onColumns, @Nullable String caller) {
  static final Policies NONE = new Policies(false, false, null);

  /** Asks by a query, because a data editor has no permission to list row access policies. */
  static Policies of(Jobs jobs, TableName name, Table table) {
    JobConfiguration probe =
        Jobs.sql(
            "SELECT COUNT(*) FROM "
                + name.sql()
                + " AS zferry_target WHERE "
                + Partitioning.everyRow(table, "zferry_target"));
    probe.getQuery().setUseQueryCache(false);
    Job job = jobs.run(probe);
    return new Policies(
        Restrictions.of(job).onRows(),
        BigQuerySchemas.flattened(BigQuerySchemas.of(table)).anyMatch(Policies::isGuarded),
        job.getPrincipalSubject());
  }

  private static boolean isGuarded(TableFieldSchema field) {
    return field.getDataPolicies() != null
        || field.getPolicyTags() != null && field.getPolicyTags().getNames() != null;
  }

  boolean any() {
    return onRows || onColumns;
  }

  /**
   * Hides an empty staging table from the dataset's readers, if the target hides data from them.
   */
  void shield(Jobs jobs, TableName staging) {
    if (!any()) {
      return;
    }
    if (caller == null) {
      throw ZferryException.setup(
          "BigQuery did not report which account runs the job, so zferry cannot restrict the staging table to that account.");
    }
    jobs.run(
        Jobs.sql(
            "CREATE OR REPLACE ROW ACCESS POLICY zferry_only ON "
                + staging.sql()
                + " GRANT TO ('"
                + caller.replaceAll("['\\\\]", "\\\\$0")
                + "') FILTER USING (TRUE)"));
  }
}
