package io.zferry.convert;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads dates and timestamps whose order of day and month is beyond doubt. */
final class TimeText {
  private static final String TIME =
      "(?:[T -](?<hour>\\d\\d?)[:.](?<minute>\\d\\d)(?:[:.](?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,6})0*)?)?"
          + " ?(?:Z|UTC|(?<offset>[+-]\\d\\d(?::?\\d\\d)?))?)?";
  private static final List<Pattern> FORMS =
      List.of(
          Pattern.compile("(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)" + TIME),
          Pattern.compile("(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)" + TIME),
          Pattern.compile("(?<day>\\d\\d?)\\.(?<month>\\d\\d?)\\.(?<year>\\d{4})" + TIME));

  private TimeText() {}

  /** Microseconds since 1970. A time with an offset is taken to UTC. */
  static long micros(String text) throws NotConvertible {
    for (Pattern form : FORMS) {
      Matcher parts = form.matcher(text.strip());
      if (parts.matches()) {
        try {
          return micros(parts);
        } catch (DateTimeException wrong) {
          throw new NotConvertible("is not a valid date or time");
        }
      }
    }
    throw new NotConvertible(
        "is not written as 2024-01-31, 31.01.2024 or 2024-01-31 09:30:00.250000");
  }

  private static long micros(Matcher parts) {
    LocalDateTime time =
        LocalDate.of(number(parts, "year"), number(parts, "month"), number(parts, "day"))
            .atTime(
                LocalTime.of(
                    number(parts, "hour"), number(parts, "minute"), number(parts, "second")));
    ZoneOffset offset = ZoneOffset.of(Objects.toString(parts.group("offset"), "Z"));
    String fraction = Objects.toString(parts.group("fraction"), "") + "000000";
    return time.toEpochSecond(offset) * 1_000_000 + Integer.parseInt(fraction, 0, 6, 10);
  }

  private static int number(Matcher parts, String name) {
    return Integer.parseInt(Objects.toString(parts.group(name), "0"));
  }
}
