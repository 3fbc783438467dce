package io.zferry.layout;

import java.util.Locale;

/** How a field's value is kept from leaving with the rest of its record. */
public enum Mask {
  NONE,
  /** The field has no column. */
  OMIT,
  /** Its column is NULL. */
  REDACT,
  /** Only the last four characters or digits stay. */
  LAST4,
  /** Another value of the same shape stands for it. */
  TOKEN;

  /** Whether nothing of the value is read, so that its bytes can be blanked. */
  public boolean blanks() {
    return this == OMIT || this == REDACT;
  }

  /** Whether the bytes are replaced by another value, which is then read. */
  public boolean replaces() {
    return this == LAST4 || this == TOKEN;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
