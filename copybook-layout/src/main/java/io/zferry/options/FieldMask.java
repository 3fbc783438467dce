package io.zferry.options;

import io.zferry.layout.Mask;

/** A field or group, and how it is masked. */
public record FieldMask(String name, Mask mask) {
  static FieldMask of(String text) {
    Assignment given = Assignment.of(text);
    return new FieldMask(
        given.name(),
        OptionValues.choice(given.value(), new Mask[] {Mask.REDACT, Mask.LAST4, Mask.TOKEN}));
  }

  @Override
  public String toString() {
    return name + "=" + mask;
  }
}
