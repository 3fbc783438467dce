package io.zferry.error;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** An option that a message names, and the value that the message gives it, if any. */
public record OptionRef(String name, @Nullable String value) implements OptionName, Serializable {
  public OptionRef {
    requireNonNull(name);
    value = value == null ? null : ControlCharacters.ofLines(value);
  }

  public static OptionRef option(String name) {
    return new OptionRef(name, null);
  }

  public static OptionRef option(String name, Object value) {
    return option(name).with(value);
  }

  /** A value in quotes where it needs them to stay text when it is pasted into a shell. */
  public static String forShell(String value) {
    return value.matches("[\\w=:.,/+-]+") ? value : "'" + value.replace("'", "'\\''") + "'";
  }
}
