package io.zferry.overrides;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.layout.DatePattern;
import io.zferry.layout.DatePattern.Part;
import io.zferry.layout.DatePattern.Unit;
import io.zferry.options.ReadOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Reads date patterns as Java and COBOL programmers write them, so in any letter case. */
public final class DatePatterns {
  private record Symbol(String letters, Unit unit, int width) {}

  /** The longer of two that start alike comes first. */
  private static final List<Symbol> SYMBOLS =
      List.of(
          new Symbol("CCYY", Unit.YEAR, 4),
          new Symbol("YYYY", Unit.YEAR, 4),
          new Symbol("UUUU", Unit.YEAR, 4),
          new Symbol("CYY", Unit.YEARS_SINCE_1900, 3),
          new Symbol("YY", Unit.YEAR, 2),
          new Symbol("MMM", Unit.MONTH_NAME, 3),
          new Symbol("MON", Unit.MONTH_NAME, 3),
          new Symbol("MM", Unit.MONTH, 2),
          new Symbol("DDD", Unit.DAY_OF_YEAR, 3),
          new Symbol("JJJ", Unit.DAY_OF_YEAR, 3),
          new Symbol("DD", Unit.DAY, 2),
          new Symbol("HH24", Unit.HOUR, 2),
          new Symbol("HH", Unit.HOUR, 2),
          new Symbol("MI", Unit.MINUTE, 2),
          new Symbol("SS", Unit.SECOND, 2));

  private static final List<Unit> TIME =
      List.of(Unit.HOUR, Unit.MINUTE, Unit.SECOND, Unit.FRACTION);

  private DatePatterns() {}

  /** Reads a pattern, or throws what {@code error} makes of its problem. */
  public static DatePattern parse(
      String text,
      boolean timestamp,
      Optional<Integer> firstYear,
      Function<Message, ZferryException> error) {
    String letters = text.replace("'", "").toUpperCase(Locale.ROOT);
    List<Part> parts = new ArrayList<>();
    List<Unit> units = new ArrayList<>();
    for (int at = 0; at < letters.length(); ) {
      Symbol symbol = symbol(letters.substring(at), units, error);
      char separator = symbol.unit == Unit.SEPARATOR ? letters.charAt(at) : ' ';
      parts.add(new Part(symbol.unit, symbol.width, separator));
      if (symbol.unit != Unit.SEPARATOR) {
        units.add(symbol.unit);
      }
      at += symbol.letters.length();
    }
    checkUnits(units, timestamp, error);
    if (parts.contains(new Part(Unit.YEAR, 2)) && firstYear.isEmpty()) {
      throw error.apply(
          Message.of(
              "a two-digit year needs %s. With %s, 50 is 1950 and 49 is 2049",
              ReadOption.FIRST_YEAR, ReadOption.FIRST_YEAR.with("1950")));
    }
    return new DatePattern(text, parts, firstYear.orElse(0));
  }

  private static Symbol symbol(
      String rest, List<Unit> before, Function<Message, ZferryException> error) {
    Unit last = before.isEmpty() ? Unit.SEPARATOR : before.get(before.size() - 1);
    char first = rest.charAt(0);
    if (last == Unit.HOUR && rest.startsWith("MM")) {
      return new Symbol("MM", Unit.MINUTE, 2);
    }
    if (last == Unit.SECOND && "SFN".indexOf(first) >= 0) {
      int width = (int) rest.chars().takeWhile(c -> c == first).count();
      return new Symbol(rest.substring(0, width), Unit.FRACTION, width);
    }
    if (first == 'T' || !Character.isLetterOrDigit(first)) {
      return new Symbol(rest.substring(0, 1), Unit.SEPARATOR, 1);
    }
    return SYMBOLS.stream()
        .filter(symbol -> rest.startsWith(symbol.letters))
        .findFirst()
        .orElseThrow(
            () ->
                error.apply(
                    Message.of(
                        "\"%s\" is not valid in a pattern. Examples: yyyyMMdd, CYYMMDD, yyyyDDD, dd-MMM-yyyy, yyyyMMddHHmmss, db2",
                        rest)));
  }

  private static void checkUnits(
      List<Unit> units, boolean timestamp, Function<Message, ZferryException> error) {
    List<Unit> date =
        units.stream()
            .filter(unit -> !TIME.contains(unit))
            .map(unit -> unit == Unit.YEARS_SINCE_1900 ? Unit.YEAR : unit)
            .map(unit -> unit == Unit.MONTH_NAME ? Unit.MONTH : unit)
            .sorted()
            .toList();
    if (!date.equals(List.of(Unit.YEAR, Unit.MONTH, Unit.DAY))
        && !date.equals(List.of(Unit.YEAR, Unit.DAY_OF_YEAR))) {
      throw error.apply(
          Message.of("a pattern needs one year, with one month and day or one day of the year"));
    }
    List<Unit> time = units.stream().filter(TIME::contains).toList();
    if (!timestamp && !time.isEmpty()) {
      throw error.apply(
          Message.of("the pattern has a time of day, so use %s", ReadOption.TIMESTAMP));
    }
    if (timestamp && (time.isEmpty() || Collections.indexOfSubList(TIME, time) != 0)) {
      throw error.apply(
          Message.of(
              "a timestamp needs HH, optionally followed by mm, ss and a fraction in that order"));
    }
  }
}
