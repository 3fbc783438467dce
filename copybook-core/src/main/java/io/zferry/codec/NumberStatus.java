package io.zferry.codec;

/** What the bytes of a number turned out to be. */
public enum NumberStatus {
  VALUE(""),
  /** A value whose leading spaces were read as zeros. */
  LEADING_SPACES(""),
  /** All spaces, LOW-VALUES or HIGH-VALUES. */
  EMPTY("is empty"),
  BLANK_BINARY("is all spaces, which a program leaves in a binary field that it never set"),
  NOT_PACKED("is not packed decimal"),
  NOT_ZONED("is not zoned decimal"),
  NOT_EDITED("does not fit the edited picture"),
  NOT_EXTERNAL("is not a number that its column can hold exactly"),
  MINUS_IN_UNSIGNED("has a minus sign, but the field is unsigned"),
  PAD_NOT_ZERO("has one digit more than the picture, in the nibble that pads it"),
  TOO_LARGE(
      "is too large for a 64-bit column. If such values are valid, declare the field as COMP-5");

  private final String fault;

  NumberStatus(String fault) {
    this.fault = fault;
  }

  public boolean hasValue() {
    return this == VALUE || this == LEADING_SPACES;
  }

  String fault() {
    return fault;
  }
}
