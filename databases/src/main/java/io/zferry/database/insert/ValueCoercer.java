package io.zferry.database.insert;

import static io.zferry.error.OptionRef.option;

import io.zferry.database.jdbc.BitData;
import io.zferry.database.sink.Cell;
import io.zferry.database.sink.TargetColumn;
import io.zferry.error.ZferryException;
import io.zferry.print.TextEncoder;
import io.zferry.run.table.QueryJson;
import io.zferry.run.table.QueryValue;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a value fit its column, or refuses it. A database would round or cut it without a word. */
final class ValueCoercer {
  /** More than any column holds, so that an exponent such as 1e999999999 is never spelt out. */
  private static final int MOST_DIGITS = 1000;

  private static final int NANOSECOND_DIGITS = 9;

  private final TargetColumn column;
  private final TargetColumn.Kind kind;
  private final boolean zoned;
  private final @Nullable TextEncoder encoder;

  ValueCoercer(TargetColumn column, BitData bitData) {
    encoder =
        bitData
            .page(column.name(), BitData.isUntagged(column.typeName()))
            .map(TextEncoder::new)
            .orElse(null);
    this.column = column;
    kind = column.kind();
    zoned = column.hasTimeZone();
  }

  /** The message of a refusal is a reason, with no place. */
  Cell fit(QueryValue value) {
    if (value instanceof QueryValue.Null) {
      require(column.nullable(), "it cannot be NULL");
      return new Cell.Null(column.type());
    }
    String text = value instanceof QueryValue.Text words ? words.text() : QueryJson.of(value);
    try {
      return switch (kind) {
        case TEXT -> text(text, value instanceof QueryValue.Numeric);
        case INTEGER -> integer(number(text));
        case DECIMAL -> decimal(number(text));
        case DECFLOAT -> decimalFloat(number(text));
        case REAL, DOUBLE -> floating(number(text));
        case BOOLEAN -> truth(text.strip());
        case BYTES -> new Cell.Bytes(ByteBuffer.wrap(bytes(text)));
        case DATE -> date(timestamp(text));
        case TIME -> new Cell.Time(exact(LocalTime.parse(text.strip())));
        case TIMESTAMP -> {
          LocalDateTime time = timestamp(text);
          yield new Cell.Timestamp(
              time.with(exact(time.toLocalTime())).atOffset(ZoneOffset.UTC), zoned);
        }
        case OTHER -> new Cell.Text(text);
      };
    } catch (DateTimeException wrong) {
      throw ZferryException.data("it is not a date or time in the form 2024-12-31 23:59:59");
    } catch (NumberFormatException wrong) {
      throw ZferryException.data("it is not a number in the form -1234.56");
    } catch (IllegalArgumentException wrong) {
      throw ZferryException.data("it is neither bytes nor Base64");
    }
  }

  /** A column of fixed length would be filled with X'00', or with the spaces of another page. */
  private byte[] bytes(String text) {
    if (encoder == null) {
      return Base64.getDecoder().decode(text);
    }
    try {
      int lacking =
          column.type() == Types.BINARY ? column.precision() - encoder.encode(text).length : 0;
      return encoder.encode(text + " ".repeat(Math.max(0, lacking)));
    } catch (TextEncoder.Unmappable lacking) {
      throw ZferryException.data("%s", lacking.getMessage());
    }
  }

  private static Cell text(String text, boolean isNumber) {
    // A file's codes 250.0 and 250.00 are one number, and its text is gone by now.
    if (isNumber && text.indexOf('.') >= 0) {
      throw ZferryException.data(
          "it is a number with decimals, and the column holds text. Cast it in the query, or keep a CSV file's own spelling with %s",
          option("text", "COLUMN"));
    }
    return new Cell.Text(text);
  }

  private static BigDecimal number(String text) {
    require(text.length() <= MOST_DIGITS, "it is too long for a number");
    BigDecimal number = new BigDecimal(text.strip());
    require(Math.abs((long) number.scale()) <= MOST_DIGITS, "its exponent is out of range");
    return number;
  }

  private Cell integer(BigDecimal number) {
    BigDecimal whole = scaled(number, 0);
    int bits =
        switch (column.typeName().contains("UNSIGNED") ? Types.OTHER : column.type()) {
          case Types.SMALLINT -> Short.SIZE;
          case Types.INTEGER -> Integer.SIZE;
          case Types.BIGINT -> Long.SIZE;
          // The sign of the others differs between databases, which refuse an overflow themselves.
          default -> Integer.MAX_VALUE;
        };
    require(whole.toBigInteger().bitLength() < bits, "it is too large");
    return new Cell.Exact(whole);
  }

  private Cell decimal(BigDecimal number) {
    if (column.precision() == 0) {
      return new Cell.Exact(number);
    }
    BigDecimal scaled = scaled(number, column.scale());
    require(scaled.precision() <= column.precision(), "it is too large");
    return new Cell.Exact(scaled);
  }

  private static BigDecimal scaled(BigDecimal number, int scale) {
    require(
        number.signum() == 0 || number.stripTrailingZeros().scale() <= scale,
        "decimals would be lost. To round it, do so in the query");
    return number.setScale(scale, RoundingMode.UNNECESSARY);
  }

  private Cell decimalFloat(BigDecimal number) {
    require(number.stripTrailingZeros().precision() <= column.precision(), "digits would be lost");
    return new Cell.Exact(number);
  }

  private Cell floating(BigDecimal number) {
    boolean single = kind == TargetColumn.Kind.REAL;
    double stored = single ? number.floatValue() : number.doubleValue();
    require(Double.isFinite(stored), "it is too large");
    MathContext digits = new MathContext(number.stripTrailingZeros().precision());
    String shortest = single ? Float.toString((float) stored) : Double.toString(stored);
    require(
        new BigDecimal(shortest).compareTo(number) == 0
            || new BigDecimal(stored).round(digits).compareTo(number) == 0,
        "digits would be lost. To allow that, cast it to the column's type in the query");
    return new Cell.Floating(stored);
  }

  private static Cell truth(String text) {
    require(text.matches("(?i)true|false|[01]"), "it is not true, false, 1 or 0");
    return new Cell.Truth(text.matches("(?i)true|1"));
  }

  private static LocalDateTime timestamp(String text) {
    String iso = text.strip().replace(' ', 'T');
    return iso.contains("T") ? LocalDateTime.parse(iso) : LocalDate.parse(iso).atStartOfDay();
  }

  private static Cell date(LocalDateTime time) {
    require(time.toLocalTime().equals(LocalTime.MIDNIGHT), "its time of day would be lost");
    return new Cell.Date(time.toLocalDate());
  }

  private LocalTime exact(LocalTime time) {
    int nanos = time.getNano();
    // SQL Server counts these two types in minutes, and in 300ths of a second.
    boolean fits =
        switch (column.typeName()) {
          case "SMALLDATETIME" -> time.getSecond() == 0;
          case "DATETIME" ->
              column.scale() != 3 || Set.of(0, 3, 7).contains(nanos / 1_000_000 % 10);
          default -> true;
        };
    int decimals = BigDecimal.valueOf(nanos, NANOSECOND_DIGITS).stripTrailingZeros().scale();
    require(fits && decimals <= column.scale(), "the time is more precise than the column allows");
    return time;
  }

  private static void require(boolean holds, String reason) {
    if (!holds) {
      throw ZferryException.data(reason);
    }
  }
}
