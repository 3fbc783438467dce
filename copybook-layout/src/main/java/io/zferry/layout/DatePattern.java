package io.zferry.layout;

import java.io.Serializable;
import java.util.List;

/**
 * The fixed positions of a date's or timestamp's parts.
 *
 * @param text the pattern as the user wrote it
 * @param firstYear the start of the hundred years in which a two-digit year lies, even where it is
 *     written with four digits. With 0, such a year is invalid
 */
public record DatePattern(String text, List<Part> parts, int firstYear) implements Serializable {
  public DatePattern {
    parts = List.copyOf(parts);
  }

  /** What a run of positions holds. */
  public enum Unit {
    /** Four digits, or two in the window that starts at the first year. */
    YEAR,
    /** Three digits, CYY: years since 1900. */
    YEARS_SINCE_1900,
    MONTH,
    /** Three letters, JAN to DEC, in any letter case. */
    MONTH_NAME,
    DAY,
    DAY_OF_YEAR,
    HOUR,
    MINUTE,
    SECOND,
    FRACTION,
    /** One position that is no digit. */
    SEPARATOR
  }

  /** One part, {@code width} positions long. A separator is written as {@code separator}. */
  public record Part(Unit unit, int width, char separator) implements Serializable {
    public Part(Unit unit, int width) {
      this(unit, width, ' ');
    }
  }

  public int width() {
    return parts.stream().mapToInt(Part::width).sum();
  }
}
