package io.zferry.masking;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Masks a number's digits, and keeps its sign.
 *
 * @param tokens null to keep the last four digits
 */
record NumberMasker(StoredDigits number, @Nullable Tokens tokens) implements FieldMasker {
  /** It is no zoned or packed digit, so the decoder still rejects what was no number. */
  private static final byte INVALID = (byte) 0xEE;

  @Override
  public boolean mask(byte[] data, int at, int present) {
    if (tokens == null && present == number.length && number.keepLastFour(data, at)) {
      return true;
    }
    StoredDigits.State state =
        present < number.length ? StoredDigits.State.INVALID : number.read(data, at);
    if (state == StoredDigits.State.INVALID) {
      Arrays.fill(data, at, at + present, INVALID);
    } else if (state == StoredDigits.State.VALUE) {
      if (tokens == null) {
        Arrays.fill(number.digits, 0, number.digits.length - KEPT, (byte) 0);
      } else {
        tokens.number(number.digits, number.digits.length);
      }
      number.write(data, at);
    }
    return true;
  }
}
