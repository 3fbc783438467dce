package io.zferry.codec;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.Message;
import io.zferry.options.ReadOption;

/** Why a value cannot be written to a field. */
public enum EncodeError {
  NO_NULL(
      Message.of(
          "cannot be written, because this field cannot store NULL. Supply a value, or name the field's null indicator with %s",
          ReadOption.NULL_IF)),
  TOO_LARGE("is too large for the field"),
  LOST_DIGITS("has digits where the picture has P"),
  MINUS_IN_UNSIGNED("is negative, but the field is unsigned"),
  OUT_OF_RANGE("is outside the range of this floating-point format"),
  TOO_LONG(Message.of("is too long for the field. Use %s to shorten it", option("truncate"))),
  UNMAPPED("has a character that the field's code page lacks"),
  READS_AS_NULL("would be all X'00' or all X'FF', and so read back as NULL"),
  READS_AS_BLANK("would be all spaces, and so read back as NULL"),
  OTHER_LENGTH("does not have exactly the field's number of bytes"),
  NOT_IN_PATTERN("does not fit the field's date pattern, or its range of years");

  /** Hears of each row that could not be written. */
  public interface Handler {
    void handle(int row, EncodeError why);
  }

  @SuppressWarnings("ImmutableEnumChecker") // A message is a record of immutable parts.
  private final Message problem;

  EncodeError(String problem) {
    this(Message.plain(problem));
  }

  EncodeError(Message problem) {
    this.problem = problem;
  }

  /** Words that follow the value. */
  public Message problem() {
    return problem;
  }
}
