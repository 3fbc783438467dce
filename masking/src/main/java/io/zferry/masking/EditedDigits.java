package io.zferry.masking;

import io.zferry.layout.Storage;
import java.util.Arrays;

/** A number edited for print, which a rule can test. It is never masked in place. */
final class EditedDigits extends StoredDigits {
  private final Storage.Edited edited;

  EditedDigits(Storage.Edited edited, int length) {
    super(length, length);
    this.edited = edited;
  }

  @Override
  int scale() {
    return edited.scale();
  }

  @Override
  State read(byte[] data, int at) {
    String text = new String(data, at, length, edited.page().charset());
    minus = text.contains("-") || text.endsWith("CR") || text.endsWith("DB");
    Arrays.fill(digits, (byte) 0);
    int next = digits.length;
    for (int place = Math.min(text.length(), edited.mask().length()) - 1; place >= 0; place--) {
      char character = text.charAt(place);
      if (character >= '0' && character <= '9' && edited.mask().charAt(place) != '0') {
        digits[--next] = (byte) (character - '0');
      }
    }
    return next < digits.length ? State.VALUE : noValue(data, at, edited.page().space());
  }

  @Override
  void write(byte[] data, int at) {
    throw new IllegalStateException("an edited number can only be redacted");
  }
}
