package io.zferry.options;

import java.util.Locale;

/** The letter case of column names. */
public enum LetterCase {
  LOWER,
  UPPER;

  public String of(String name) {
    return this == LOWER ? name.toLowerCase(Locale.ROOT) : name.toUpperCase(Locale.ROOT);
  }
}
