package io.zferry.database.source;

import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.source.SourceColumn.Family;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** A column whose values lie on a number line, so that ranges of them can be written as SQL. */
public record SplitColumn(SqlDialect dialect, SourceColumn column) implements Serializable {
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);
  private static final BigDecimal FIRST_DAY =
      BigDecimal.valueOf(LocalDate.of(1, 1, 1).toEpochDay());
  private static final BigDecimal HOUR = BigDecimal.valueOf(3_600_000_000L);

  /** Integers, decimals, dates, timestamps and SQL Server's rowversion have one. */
  public static Optional<SplitColumn> of(SqlDialect dialect, SourceColumn column) {
    boolean lined =
        switch (column.family()) {
          case INTEGER, DATE, TIMESTAMP, INSTANT, OFFSET_TIMESTAMP -> true;
          case DECIMAL -> !column.typeName().equals("money");
          case BYTES -> dialect == SqlDialect.SQL_SERVER && column.isRowVersion();
          default -> false;
        };
    return lined ? Optional.of(new SplitColumn(dialect, column)) : Optional.empty();
  }

  /** Conditions of which every row meets exactly one, whatever its value is by then. */
  public List<String> split(String least, String greatest, int count) {
    BigDecimal low = point(least);
    BigDecimal span = span(least, greatest);
    List<String> cuts =
        IntStream.range(1, count)
            .mapToObj(i -> span.multiply(BigDecimal.valueOf(i)))
            .map(share -> share.divide(BigDecimal.valueOf(count), 0, RoundingMode.FLOOR))
            .filter(share -> share.signum() > 0)
            .map(share -> literal(low.add(share)))
            .distinct()
            .toList();
    if (cuts.isEmpty()) {
      return List.of("1 = 1");
    }
    String name = column.sql();
    List<String> ranges = new ArrayList<>();
    ranges.add("(" + name + " < " + cuts.get(0) + " OR " + name + " IS NULL)");
    for (int i = 0; i < cuts.size(); i++) {
      String end = i + 1 < cuts.size() ? " AND " + name + " < " + cuts.get(i + 1) : "";
      ranges.add(name + " >= " + cuts.get(i) + end);
    }
    return ranges;
  }

  /**
   * The condition for the rows from a value on. A clock that is coarser than a microsecond gives
   * one row the same reading twice, and SQL Server rounds it, so there it starts an hour or a day
   * sooner.
   */
  public String from(String value) {
    BigDecimal point = point(value);
    if (column.family() == Family.DATE) {
      point = point.subtract(BigDecimal.ONE).max(FIRST_DAY);
    } else if (column.isTimestamp() && column.scale() < ColumnPart.MICROSECOND_DIGITS) {
      point = point.subtract(HOUR).max(FIRST_DAY.multiply(HOUR).multiply(BigDecimal.valueOf(24)));
    }
    return column.sql() + " >= " + literal(point);
  }

  /** The condition for the rows whose values do not lie in the future, by the database's clock. */
  public String untilNow() {
    if (column.family() == Family.DATE && dialect != SqlDialect.SQL_SERVER) {
      return column.sql() + " <= CURRENT_DATE";
    }
    if (!isClock()) {
      return "1 = 1";
    }
    return column.sql()
        + " <= "
        + switch (dialect) {
          case SQL_SERVER -> column.isZoned() ? "SYSDATETIMEOFFSET()" : "SYSDATETIME()";
          case MYSQL -> "NOW(6)";
          default -> "CURRENT_TIMESTAMP";
        };
  }

  /** Whether a value lies in the future in every time zone. */
  public boolean isFuture(String value) {
    return isClock()
        && point(value)
                .compareTo(
                    point(
                        column.isTimestamp()
                            ? LocalDateTime.now(ZoneOffset.MAX).toString()
                            : LocalDate.now(ZoneOffset.MAX).toString()))
            > 0;
  }

  private boolean isClock() {
    return column.isTimestamp() || column.family() == Family.DATE;
  }

  /** How many units lie between two values. */
  public BigDecimal span(String least, String greatest) {
    return point(greatest).subtract(point(least));
  }

  /** Reads a value that is spelt as in a query's result. */
  private BigDecimal point(String value) {
    if (column.isTimestamp()) {
      Duration since = Duration.between(EPOCH, LocalDateTime.parse(value));
      return BigDecimal.valueOf(since.toSeconds() * 1_000_000 + since.toNanosPart() / 1000);
    }
    return switch (column.family()) {
      case DATE -> BigDecimal.valueOf(LocalDate.parse(value).toEpochDay());
      case BYTES -> new BigDecimal(new BigInteger(1, Base64.getDecoder().decode(value)));
      default -> new BigDecimal(value);
    };
  }

  private String literal(BigDecimal point) {
    if (column.isTimestamp()) {
      String clock = CLOCK.format(EPOCH.plus(point.longValue(), ChronoUnit.MICROS));
      boolean isSqlServer = dialect == SqlDialect.SQL_SERVER;
      return column.isZoned()
          ? cast(clock + "+00:00", isSqlServer ? "DATETIMEOFFSET" : "TIMESTAMP WITH TIME ZONE")
          : cast(
              clock,
              switch (dialect) {
                case SQL_SERVER -> "DATETIME2";
                case MYSQL -> "DATETIME(6)";
                default -> "TIMESTAMP";
              });
    }
    return switch (column.family()) {
      case DATE -> cast(LocalDate.ofEpochDay(point.longValue()).toString(), "DATE");
      case BYTES -> "0x" + HexFormat.of().toHexDigits(point.longValue());
      default -> point.toPlainString();
    };
  }

  private static String cast(String text, String type) {
    return "CAST('" + text + "' AS " + type + ")";
  }
}
