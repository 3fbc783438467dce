package io.zferry.print;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Counts, shares and times as a person reads them. */
public final class Wording {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private Wording() {}

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** A percentage that is 0 or 100 only where that is exact. */
  public static String share(long part, long whole) {
    if (part == 0 || part == whole) {
      return part == 0 ? "0%" : "100%";
    }
    double percent = 100.0 * part / whole;
    return percent < 0.1
        ? "<0.1%"
        : percent > 99.9 ? ">99.9%" : String.format(Locale.ROOT, "%.1f%%", percent);
  }

  public static String time(String instant) {
    return TIME.format(Instant.parse(instant));
  }

  public static String seconds(long millis) {
    return String.format(Locale.ROOT, "%,.1f s", millis / 1000.0);
  }

  /** Says how often an overlay is NULL because it did not decode. */
  public static String undecoded(String overlay, long nulls) {
    return overlay + " does not decode in " + count(nulls, "place") + ", and is NULL there.";
  }
}
