package io.zferry.cloud.bigquery;

import static io.zferry.error.OptionRef.option;
import static java.util.Objects.requireNonNull;

import com.google.api.services.bigquery.model.RangePartitioning;
import com.google.api.services.bigquery.model.TimePartitioning;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.run.stats.TableStats.ColumnStats;
import io.zferry.run.stats.TableStats.Profile;
import io.zferry.run.table.LoadRequest;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Finds rows that the target's partitions cannot take, before any is published. */
record PartitionChecks(TargetSnapshot target, LoadRequest load) {
  private static final int PARTITIONS_PER_JOB = 4_000;

  /** Times outside these years share one partition, which does not expire. */
  private static final String FIRST_DAY = "1960-01-01";

  private static final String END_DAY = "2160-01-01";

  /** Whether only a count can show that the rows are within BigQuery's limit for one job. */
  boolean mayTouchTooMany() {
    Partitioning partitioning = target.arrangement();
    if (partitioning.partitionBy() == null
        || partitioning.isByIngestionTime()
        || load.expected().rowsWritten() <= PARTITIONS_PER_JOB) {
      return false;
    }
    Profile values =
        load.expected().columns().stream()
            .filter(column -> column.name().equalsIgnoreCase(partitioning.partitionColumn()))
            .findFirst()
            .map(ColumnStats::profile)
            .orElse(null);
    if (values == null) {
      return true;
    }
    String min = values.min();
    String max = values.max();
    return min != null && max != null && span(min, max) > PARTITIONS_PER_JOB;
  }

  /** At least as many partitions as lie between two values. */
  private long span(String min, String max) {
    RangePartitioning byRange = target.arrangement().range();
    if (byRange != null) {
      RangePartitioning.Range range = byRange.getRange();
      BigInteger first = new BigInteger(min).max(BigInteger.valueOf(range.getStart()));
      BigInteger last = new BigInteger(max).min(BigInteger.valueOf(range.getEnd()));
      return last.subtract(first)
              .max(BigInteger.ZERO)
              .divide(BigInteger.valueOf(range.getInterval()))
              .longValueExact()
          + 2;
    }
    return ChronoUnit.valueOf(unit() + "S").between(midnight(min), midnight(max).plusDays(1)) + 2;
  }

  private static LocalDateTime midnight(String dateOrTime) {
    return LocalDate.parse(dateOrTime.substring(0, FIRST_DAY.length())).atStartOfDay();
  }

  /** Counts the partitions in a table that has at least the partitioning column. */
  void requireFewEnough(StagingTable rows) {
    RangePartitioning byRange = target.arrangement().range();
    String partition;
    if (byRange == null) {
      partition =
          ifBefore(END_DAY, "TIMESTAMP_TRUNC(CAST(" + column() + " AS TIMESTAMP), " + unit() + ")");
    } else {
      RangePartitioning.Range range = byRange.getRange();
      partition =
          String.format(
              Locale.ROOT,
              "IF(%1$s >= %2$d AND %1$s < %3$d, DIV(%1$s - (%2$d), %4$d), NULL)",
              column(),
              range.getStart(),
              range.getEnd(),
              range.getInterval());
    }
    long partitions = rows.count("DISTINCT " + partition);
    if (partitions > PARTITIONS_PER_JOB) {
      throw ZferryException.setup(
          "The rows for table %s lie in %,d partitions, and BigQuery lets one job write %,d. Nothing was loaded. Use larger partitions than %s, or load the data in parts.",
          target.name(),
          partitions,
          PARTITIONS_PER_JOB,
          option("partition-by", requireNonNull(target.arrangement().partitionBy())));
    }
  }

  /**
   * BigQuery accepts rows that are older than the partition expiration, and then deletes them.
   *
   * @param stored the condition that a staged row meets if it is to be stored in the target
   */
  void requireNoneExpired(StagingTable rows, String stored) {
    TimePartitioning time = target.arrangement().time();
    if (time == null || time.getField() == null || load.options().has(ReadOption.ALLOW_EXPIRED)) {
      return;
    }
    Long millis =
        target.existing() == null
            ? rows.client().dataset(target.name()).getDefaultPartitionExpirationMs()
            : time.getExpirationMs();
    if (millis == null) {
      return;
    }
    String oldestKept = partitionStart(Instant.now().minusMillis(millis).atOffset(ZoneOffset.UTC));
    long expired = rows.count(ifBefore(oldestKept, "IF(" + stored + ", 1, NULL)"));
    if (expired > 0) {
      throw ZferryException.setup(
          "BigQuery would delete %,d of the %,d rows for table %s at once: their %s is before %s, and partitions expire after %s days. Nothing was published. Change the partition expiration of the %s, or accept the loss with %s.",
          expired,
          load.expected().rowsWritten(),
          target.name(),
          time.getField(),
          oldestKept,
          Partitioning.days(millis),
          target.existing() == null ? "dataset" : "table",
          ReadOption.ALLOW_EXPIRED);
    }
  }

  private String partitionStart(OffsetDateTime time) {
    String pattern =
        switch (unit()) {
          case "HOUR" -> "uuuu-MM-dd HH:00:00";
          case "MONTH" -> "uuuu-MM-01";
          case "YEAR" -> "uuuu-01-01";
          default -> "uuuu-MM-dd";
        };
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(time);
  }

  private String ifBefore(String end, String value) {
    return String.format(
        Locale.ROOT,
        "IF(%1$s >= '%2$s' AND %1$s < '%3$s', %4$s, NULL)",
        column(),
        FIRST_DAY,
        end,
        value);
  }

  private String unit() {
    return requireNonNull(target.arrangement().time()).getType();
  }

  private String column() {
    return StagingTable.ALIAS + ".`" + target.arrangement().partitionColumn() + "`";
  }
}
