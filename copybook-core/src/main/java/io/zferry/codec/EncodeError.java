package io.zferry.codec;

/** Why a value cannot be written to a field. */
public enum EncodeError {
  NO_NULL(
      "cannot be written: any bytes of this field are a value. Give it one, or name its null indicator with --null-if"),
  TOO_LARGE("is too large for the field"),
  LOST_DIGITS("has digits where the picture has P"),
  MINUS_IN_UNSIGNED("is negative, but the field is unsigned"),
  OUT_OF_RANGE("is outside the range of this floating-point format"),
  TOO_LONG("is too long for the field. Give --truncate to cut it"),
  UNMAPPED("has a character that the field's code page lacks"),
  READS_AS_NULL("would be all X'00' or all X'FF', and so read back as NULL"),
  OTHER_LENGTH("does not have exactly the field's number of bytes"),
  NOT_IN_PATTERN("does not fit the field's date pattern, or its range of years");

  /** Hears of each row that could not be written. */
  public interface Handler {
    void handle(int row, EncodeError why);
  }

  private final String fault;

  EncodeError(String fault) {
    this.fault = fault;
  }

  /** Words that follow the value. */
  public String fault() {
    return fault;
  }
}
