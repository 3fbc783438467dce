package io.zferry.options;

import io.zferry.error.ZferryException;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads the plain kinds of option values. */
public final class OptionValues {
  private OptionValues() {}

  static boolean flag(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes" -> true;
      case "false", "no" -> false;
      default -> throw ZferryException.setup("expected true or false");
    };
  }

  static long number(String text, long least, long most) {
    String digits = text.strip();
    long number = digits.matches("\\d{1,18}") ? Long.parseLong(digits) : -1;
    if (number < least || number > most) {
      throw ZferryException.setup("expected a whole number from " + least + " to " + most);
    }
    return number;
  }

  static char character(String text) {
    if (text.length() != 1) {
      throw ZferryException.setup("expected one character");
    }
    return text.charAt(0);
  }

  public static <E extends Enum<E>> E choice(String text, E[] choices) {
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(text.strip().replace('-', '_'))) {
        return choice;
      }
    }
    throw ZferryException.setup(
        "expected one of " + Arrays.toString(choices).toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  /** An ISO date in the years 1 to 9999. */
  public static LocalDate date(String text) {
    try {
      if (text.matches("(?!0000)\\d{4}-\\d{2}-\\d{2}")) {
        return LocalDate.parse(text);
      }
    } catch (DateTimeParseException noSuchDay) {
      throw ZferryException.setup("the calendar has no day " + text);
    }
    throw ZferryException.setup("expected a date such as 2027-01-31");
  }

  /** Names with commas between them. */
  static List<String> names(String text) {
    List<String> names = Stream.of(text.split(",", -1)).map(String::strip).toList();
    if (names.contains("")) {
      throw ZferryException.setup("expected names with commas between them");
    }
    return names;
  }
}
