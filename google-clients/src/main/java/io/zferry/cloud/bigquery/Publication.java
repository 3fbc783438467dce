package io.zferry.cloud.bigquery;

import static java.util.Objects.requireNonNull;

import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationTableCopy;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TimePartitioning;
import io.zferry.run.table.TableTarget.Mode;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * How staged rows reach their target in one atomic job. A job that truncates would remove the
 * target's row access policies, so none does.
 */
enum Publication {
  /** A copy job, which is free. */
  COPY,
  INSERT,
  /** One statement that deletes the old rows and inserts the new ones. */
  MERGE,
  /** A new table in the place of one that has no policies to lose. */
  REBUILD;

  static Publication of(TargetSnapshot target, Policies policies) {
    if (target.rebuilt()) {
      return REBUILD;
    }
    if (target.mode().matchesRows()) {
      return INSERT;
    }
    if (target.existing() != null && target.mode() == Mode.REPLACE) {
      return MERGE;
    }
    // A copy needs equal schemas and partitions, and would bring the staging table's policy along.
    boolean differs =
        target.arrangement().isByIngestionTime()
            || !target.resized().isEmpty()
            || BigQuerySchemas.flattened(target.fields())
                .anyMatch(field -> "REQUIRED".equals(field.getMode()));
    return policies.any() || differs ? INSERT : COPY;
  }

  /** The settings that the staging table must have, beside its columns. */
  Table staging(TargetSnapshot target) {
    Table staging = new Table().setEncryptionConfiguration(target.key());
    Table old = target.existing();
    return switch (this) {
      case COPY -> target.arrangement().bare().applyTo(staging);
      case INSERT, MERGE -> staging;
      case REBUILD ->
          target
              .arrangement()
              .bare()
              .applyTo(staging)
              .setDescription(requireNonNull(old).getDescription())
              .setFriendlyName(old.getFriendlyName())
              .setLabels(old.getLabels())
              .setRequirePartitionFilter(old.getRequirePartitionFilter());
    };
  }

  JobConfiguration job(TableName staging, TargetSnapshot target) {
    String table = target.name().sql();
    String from = staging.sql() + " AS zferry_staged";
    String columns = columns(target, "");
    String values = columns(target, "zferry_staged.");
    Table old = target.existing();
    return switch (this) {
      case COPY ->
          new JobConfiguration()
              .setCopy(
                  new JobConfigurationTableCopy()
                      .setSourceTable(staging.reference())
                      .setDestinationTable(target.name().reference())
                      .setDestinationEncryptionConfiguration(target.key())
                      .setCreateDisposition("CREATE_NEVER")
                      .setWriteDisposition(
                          target.mode() == Mode.APPEND ? "WRITE_APPEND" : "WRITE_EMPTY"));
      case INSERT -> sql("INSERT INTO %s (%s) SELECT %s FROM %s", table, columns, values, from);
      case MERGE ->
          sql(
              "MERGE INTO %s AS zferry_target USING %s ON FALSE"
                  + " WHEN NOT MATCHED BY SOURCE AND %s THEN DELETE"
                  + " WHEN NOT MATCHED THEN INSERT (%s) VALUES (%s)",
              table,
              from,
              Partitioning.everyRow(requireNonNull(old), "zferry_target"),
              columns,
              values);
      case REBUILD ->
          sql(
              "CREATE OR REPLACE TABLE %s COPY %s OPTIONS (expiration_timestamp = %s)",
              table, staging.sql(), expiry(requireNonNull(old)) + partitionExpiry(old));
    };
  }

  private static String expiry(Table table) {
    Long millis = table.getExpirationTime();
    return millis == null ? "NULL" : "TIMESTAMP_MILLIS(" + millis + ")";
  }

  /** Stated even where there is none, so that the dataset's default does not apply. */
  private static String partitionExpiry(Table table) {
    TimePartitioning time = table.getTimePartitioning();
    if (time == null) {
      return "";
    }
    Long millis = time.getExpirationMs();
    return ", partition_expiration_days = " + (millis == null ? "NULL" : Partitioning.days(millis));
  }

  private static String columns(TargetSnapshot target, String qualifier) {
    return target.fields().stream()
        .map(field -> qualifier + "`" + field.getName() + "`")
        .collect(Collectors.joining(", "));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static JobConfiguration sql(String template, Object... parts) {
    return Jobs.sql(String.format(Locale.ROOT, template, parts));
  }
}
