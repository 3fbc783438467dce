package io.zferry.options;

import io.zferry.error.ZferryException;
import java.io.Serializable;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A column that has one value in every row.
 *
 * @param date the value where it is an ISO date. Any other value is text
 */
public record Constant(String name, String text, @Nullable LocalDate date) implements Serializable {
  /** Reads {@code NAME=VALUE}. */
  public static Constant of(String text) {
    Assignment given = Assignment.of(text);
    String value = given.value().strip();
    if (value.isEmpty()) {
      throw ZferryException.setup("the value is empty. Is a variable not set?");
    }
    if (!value.matches("\\d{4}-\\d{2}-\\d{2}")) {
      return new Constant(given.name(), value, null);
    }
    return new Constant(given.name(), value, OptionValues.date(value));
  }
}
