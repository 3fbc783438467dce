package io.zferry.codec;

import io.zferry.layout.DatePattern;
import io.zferry.layout.DatePattern.Part;
import io.zferry.layout.DatePattern.Unit;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Reads ASCII dates and timestamps by position. */
final class DateParser {
  /** Returned where every digit is zero or missing, as programs write "no date". */
  static final long NONE = Long.MIN_VALUE;

  static final long INVALID = Long.MIN_VALUE + 1;
  static final long DAY_MICROS = 86_400_000_000L;

  private static final int MICRO_DIGITS = 6;
  private static final long END = LocalDate.of(10_000, 1, 1).toEpochDay() * DAY_MICROS;
  static final String MONTHS = "JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC";

  private final Part[] parts;
  private final int width;
  private final int firstYear;

  DateParser(DatePattern pattern, int firstYear) {
    parts = pattern.parts().toArray(Part[]::new);
    width = pattern.width();
    this.firstYear = firstYear;
  }

  /** Microseconds since 1970, or one of the two marks. */
  long micros(byte[] text, int at, int length) {
    if (isNone(text, at, length)) {
      return NONE;
    }
    if (length != width) {
      return INVALID;
    }
    int year = 0;
    int month = 1;
    int day = 1;
    int dayOfYear = 1;
    long time = 0;
    int position = at;
    for (Part part : parts) {
      int value = value(part, text, position);
      if (value < 0 || value > 59 && (part.unit() == Unit.MINUTE || part.unit() == Unit.SECOND)) {
        return INVALID;
      }
      switch (part.unit()) {
        case YEAR -> year = part.width() == 2 || value > 1 && value < 100 ? inWindow(value) : value;
        case YEARS_SINCE_1900 -> year = 1900 + value;
        case MONTH, MONTH_NAME -> month = value;
        case DAY -> day = value;
        case DAY_OF_YEAR -> dayOfYear = value;
        case HOUR -> time += value * 3_600_000_000L;
        case MINUTE -> time += value * 60_000_000L;
        case SECOND -> time += value * 1_000_000L;
        case FRACTION -> time += value;
        case SEPARATOR -> {}
      }
      position += part.width();
    }
    boolean leap = Year.isLeap(year);
    // Db2 allows 24.00.00 for the end of a day.
    if (year < 1
        || month < 1
        || month > 12
        || day < 1
        || day > Month.of(month).length(leap)
        || dayOfYear < 1
        || dayOfYear > (leap ? 366 : 365)
        || time > DAY_MICROS) {
      return INVALID;
    }
    long micros = (LocalDate.of(year, month, day).toEpochDay() + dayOfYear - 1) * DAY_MICROS + time;
    // That is allowed on the last day too, as Db2's highest timestamp and RPG's *HIVAL.
    return Math.min(micros, END - 1);
  }

  /**
   * The years 2 to 99 are two-digit years that were never widened. The year 1 is a common low
   * value.
   */
  private int inWindow(int year) {
    return firstYear == 0 ? 0 : firstYear + Math.floorMod(year - firstYear, 100);
  }

  private static boolean isNone(byte[] text, int at, int length) {
    for (int i = at; i < at + length; i++) {
      if (" 0-./:".indexOf(text[i]) < 0) {
        return false;
      }
    }
    return true;
  }

  /** A part's number, or -1. */
  private static int value(Part part, byte[] text, int at) {
    if (part.unit() == Unit.SEPARATOR) {
      return isDigit(text[at]) ? -1 : 0;
    }
    if (part.unit() == Unit.MONTH_NAME) {
      for (int name = 0; name < MONTHS.length(); name += 3) {
        if ((text[at] & ~' ') == MONTHS.charAt(name)
            && (text[at + 1] & ~' ') == MONTHS.charAt(name + 1)
            && (text[at + 2] & ~' ') == MONTHS.charAt(name + 2)) {
          return name / 3 + 1;
        }
      }
      return -1;
    }
    int kept = part.unit() == Unit.FRACTION ? MICRO_DIGITS : part.width();
    int value = 0;
    for (int i = 0; i < Math.max(kept, part.width()); i++) {
      byte digit = i < part.width() ? text[at + i] : (byte) '0';
      if (!isDigit(digit) || i >= kept && digit != '0') {
        return -1;
      }
      value = i < kept ? value * 10 + digit - '0' : value;
    }
    return value;
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }
}
