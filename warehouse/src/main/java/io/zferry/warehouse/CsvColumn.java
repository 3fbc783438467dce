package io.zferry.warehouse;

import static io.zferry.error.OptionRef.option;

import io.zferry.convert.NotConvertible;
import io.zferry.convert.NumberText;
import io.zferry.error.Message;
import io.zferry.options.DecimalMark;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Pattern;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** Finds an exact type for a CSV column from all its values. Nothing becomes floating point. */
final class CsvColumn {
  private static final int BIGINT_DIGITS = 18;
  private static final int DECIMAL_DIGITS = 38;
  private static final int DATE_LENGTH = 10;

  private static final Pattern UNSIGNED_EXPONENT = Pattern.compile("[eE]\\d");
  private static final int CELL_SHOWN = 40;
  private static final Pattern AMOUNT_OR_DATE =
      Pattern.compile("[+-]?\\d++[.,]\\d++|\\d{4}-\\d\\d-\\d\\d");

  private final DecimalMark mark;
  private final boolean keepText;
  private boolean numbers;
  private boolean dates;
  private long values;
  private long amountsAndDates;
  private @Nullable String stray;

  /** Whether some whole number is not spelt as SQL would spell it, as the code 007 is not. */
  private boolean codes;

  private int wholeDigits;
  private int scale;
  private @Nullable String ambiguity;

  CsvColumn(DecimalMark mark, boolean keepText) {
    this.mark = mark;
    this.keepText = keepText;
    numbers = !keepText;
    dates = !keepText;
  }

  void see(String cell, long row) {
    if (cell.isBlank()) {
      return;
    }
    values++;
    dates = dates && isDate(cell);
    numbers = numbers && isNumber(cell);
    if (!keepText && AMOUNT_OR_DATE.matcher(cell).matches()) {
      amountsAndDates++;
    }
    if (!dates && !numbers && stray == null) {
      stray =
          "row " + row + " has \"" + cell.substring(0, Math.min(cell.length(), CELL_SHOWN)) + '"';
    }
  }

  private static boolean isDate(String cell) {
    try {
      return cell.length() == DATE_LENGTH && LocalDate.parse(cell).getYear() > 0;
    } catch (DateTimeException other) {
      return false;
    }
  }

  private boolean isNumber(String cell) {
    // Programs write an exponent with its sign, so 12E3 is a code.
    if (UNSIGNED_EXPONENT.matcher(cell).find()) {
      return false;
    }
    try {
      BigDecimal number = NumberText.parse(cell, mark);
      wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
      scale = Math.max(scale, number.scale());
      codes |= !number.toPlainString().equals(cell.strip());
      return wholeDigits + scale <= DECIMAL_DIGITS;
    } catch (NotConvertible doubt) {
      try {
        NumberText.parse(cell, DecimalMark.POINT);
      } catch (NotConvertible text) {
        return false;
      }
      ambiguity = ambiguity != null ? ambiguity : cell + " " + doubt.getMessage();
      return true;
    }
  }

  /** Why the column has no sure type, if it has none. As text, amounts would sort wrongly. */
  Optional<Message> doubt() {
    if (stray != null && amountsAndDates * 2 > values) {
      return Optional.of(
          Message.of(
              "most values are amounts or dates, but %s. Correct it, or keep the column as text with %s",
              stray, option("text")));
    }
    return Optional.ofNullable(numbers ? ambiguity : null).map(Message::plain);
  }

  private boolean holdsNumbers() {
    return values > 0 && numbers && (scale > 0 || !codes);
  }

  private boolean holdsIntegers() {
    return scale == 0 && wholeDigits <= BIGINT_DIGITS;
  }

  String type() {
    if (holdsNumbers()) {
      // With all 38 digits, a sum or product does not overflow a width that only suits this file.
      return holdsIntegers() ? "BIGINT" : "DECIMAL(" + DECIMAL_DIGITS + ", " + scale + ")";
    }
    return values > 0 && dates ? "DATE" : "VARCHAR";
  }

  void append(String cell, DuckDBAppender row) throws SQLException, NotConvertible {
    if (!holdsNumbers() && !(values > 0 && dates)) {
      row.append(cell);
    } else if (cell.isBlank()) {
      row.appendNull();
    } else if (dates) {
      row.append(LocalDate.parse(cell));
    } else if (holdsIntegers()) {
      row.append(NumberText.parse(cell, mark).longValueExact());
    } else {
      row.append(NumberText.parse(cell, mark).setScale(scale, RoundingMode.UNNECESSARY));
    }
  }
}
