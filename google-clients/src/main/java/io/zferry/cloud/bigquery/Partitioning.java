package io.zferry.cloud.bigquery;

import static io.zferry.error.OptionRef.option;
import static java.util.Objects.requireNonNull;

import com.google.api.services.bigquery.model.Clustering;
import com.google.api.services.bigquery.model.RangePartitioning;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TimePartitioning;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a table is partitioned and clustered. */
record Partitioning(
    @Nullable TimePartitioning time,
    @Nullable RangePartitioning range,
    @Nullable Clustering clustering) {
  static final Partitioning NONE = new Partitioning(null, null, null);

  private static final Pattern BY_TIME = Pattern.compile("(?i)([^:]+)(?::(hour|day|month|year))?");
  private static final Pattern BY_RANGE =
      Pattern.compile("([^:]+):(-?\\d{1,18}):(-?\\d{1,18}):(\\d{1,18})");
  private static final int PARTITIONS = 10_000;
  private static final int CLUSTER_COLUMNS = 4;
  private static final List<String> CLUSTER_TYPES =
      List.of("STRING", "INT64", "NUMERIC", "BIGNUMERIC", "DATE", "TIMESTAMP");

  static Partitioning of(Table table) {
    return new Partitioning(
        table.getTimePartitioning(), table.getRangePartitioning(), table.getClustering());
  }

  /** Reads the options, and refuses what BigQuery would. */
  static Partitioning parse(
      @Nullable String partitionBy, List<String> clusterBy, List<TableFieldSchema> fields) {
    Clustering clustering = clusterBy.isEmpty() ? null : clustering(clusterBy, fields);
    if (partitionBy == null) {
      return new Partitioning(null, null, clustering);
    }
    Matcher parts = BY_TIME.matcher(partitionBy.strip());
    if (parts.matches()) {
      String unit = Objects.requireNonNullElse(parts.group(2), "day").toUpperCase(Locale.ROOT);
      List<String> types =
          unit.equals("HOUR") ? List.of("TIMESTAMP") : List.of("DATE", "TIMESTAMP");
      String use = "partition by " + unit.toLowerCase(Locale.ROOT);
      String field = column(parts.group(1), fields, use, types);
      return new Partitioning(
          new TimePartitioning().setField(field).setType(unit), null, clustering);
    }
    parts = BY_RANGE.matcher(partitionBy.strip());
    if (!parts.matches()) {
      throw ZferryException.setup(
          "%s takes COLUMN[:hour|day|month|year] or COLUMN:START:END:STEP, not \"%s\".",
          option("partition-by"), partitionBy);
    }
    long start = Long.parseLong(parts.group(2));
    long end = Long.parseLong(parts.group(3));
    long step = Long.parseLong(parts.group(4));
    if (end <= start || step == 0 || (end - start - 1) / step >= PARTITIONS) {
      throw ZferryException.setup(
          "%s must give from 1 to 10,000 partitions.", option("partition-by", partitionBy));
    }
    RangePartitioning range =
        new RangePartitioning()
            .setField(column(parts.group(1), fields, "partition by range", List.of("INT64")))
            .setRange(new RangePartitioning.Range().setStart(start).setEnd(end).setInterval(step));
    return new Partitioning(null, range, clustering);
  }

  private static Clustering clustering(List<String> names, List<TableFieldSchema> fields) {
    List<String> columns =
        names.stream().map(name -> column(name, fields, "cluster", CLUSTER_TYPES)).toList();
    if (columns.size() > CLUSTER_COLUMNS || Set.copyOf(columns).size() < columns.size()) {
      throw ZferryException.setup("%s takes up to four different columns.", option("cluster-by"));
    }
    return new Clustering().setFields(columns);
  }

  /** Finds a column by its own or its COBOL name. */
  private static String column(
      String name, List<TableFieldSchema> fields, String use, List<String> types) {
    String refusal = "Cannot " + use + " on " + name + ": ";
    for (TableFieldSchema field : fields) {
      if (field.getName().equalsIgnoreCase(name.strip().replace('-', '_'))) {
        String type = BigQuerySchemas.sqlType(field);
        if (!types.contains(type)) {
          throw ZferryException.setup(
              refusal + "it is " + type + ", and must be " + String.join(" or ", types) + ".");
        }
        return field.getName();
      }
    }
    throw ZferryException.setup(
        "%sthere is no such top-level column. To use a nested column, set %s.",
        refusal, ReadOption.FLATTEN);
  }

  /** Refuses options that contradict an existing table. Those left out follow the table. */
  void requireAgreement(TableName name, Partitioning table) {
    if (partitionBy() != null && !partitionBy().equalsIgnoreCase(table.partitionBy())) {
      throw disagreement(name, "partition-by", table.partitionBy());
    }
    String clustered = table.clustering == null ? null : String.join(",", table.clusterBy());
    if (clustering != null && !String.join(",", clusterBy()).equalsIgnoreCase(clustered)) {
      throw disagreement(name, "cluster-by", clustered);
    }
  }

  private static ZferryException disagreement(
      TableName name, String setting, @Nullable String has) {
    return ZferryException.setup(
        "Table %s exists with %s, which a load cannot change. Leave the option out, or drop the table first.",
        name, has == null ? Message.of("no %s", option(setting)) : option(setting, has));
  }

  /** The partitioning as the option spells it. */
  @Nullable String partitionBy() {
    if (range != null) {
      RangePartitioning.Range bounds = range.getRange();
      return String.format(
          Locale.ROOT,
          "%s:%d:%d:%d",
          range.getField(),
          bounds.getStart(),
          bounds.getEnd(),
          bounds.getInterval());
    }
    return time == null ? null : partitionColumn() + ":" + time.getType().toLowerCase(Locale.ROOT);
  }

  List<String> clusterBy() {
    return clustering == null ? List.of() : clustering.getFields();
  }

  boolean isByIngestionTime() {
    return time != null && time.getField() == null;
  }

  String partitionColumn() {
    return range != null
        ? range.getField()
        : Objects.requireNonNullElse(requireNonNull(time).getField(), "_PARTITIONTIME");
  }

  /**
   * A condition that all rows meet, and that satisfies a table that requires a partition filter.
   */
  static String everyRow(Table table, String alias) {
    if (!Boolean.TRUE.equals(table.getRequirePartitionFilter())) {
      return "TRUE";
    }
    String column = alias + ".`" + of(table).partitionColumn() + "`";
    return "(" + column + " IS NULL OR " + column + " IS NOT NULL)";
  }

  /** The same partitions, with no expiration and no required filter. */
  Partitioning bare() {
    return time == null
        ? this
        : new Partitioning(
            new TimePartitioning().setField(time.getField()).setType(time.getType()),
            null,
            clustering);
  }

  /** An expiration in days, as GoogleSQL states it. */
  static String days(long millis) {
    return BigDecimal.valueOf(millis)
        .divide(BigDecimal.valueOf(Duration.ofDays(1).toMillis()), MathContext.DECIMAL64)
        .toPlainString();
  }

  Table applyTo(Table table) {
    return table.setTimePartitioning(time).setRangePartitioning(range).setClustering(clustering);
  }
}
