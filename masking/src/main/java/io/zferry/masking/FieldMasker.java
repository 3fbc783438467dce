package io.zferry.masking;

import io.zferry.error.ZferryException;
import io.zferry.layout.Field;
import io.zferry.layout.Mask;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOption;
import java.util.function.Supplier;

/** Replaces one field's value with its last four characters or its token, for one thread. */
interface FieldMasker {
  /** What {@code last4} leaves. */
  int KEPT = 4;

  /**
   * Masks the field in place. A short record has only {@code present} of its bytes.
   *
   * @return false if the value cannot be masked, and is still there
   */
  boolean mask(byte[] data, int at, int present);

  /** Refuses a field that cannot have its mask. {@code tokens} is not called before that. */
  static FieldMasker of(Field field, Supplier<Tokens> tokens) {
    check(field);
    Tokens maker = field.mask() == Mask.TOKEN ? tokens.get() : null;
    return field.type().isExactNumber()
        ? new NumberMasker(StoredDigits.of(field), maker)
        : new TextMasker(field, maker);
  }

  static void check(Field field) {
    Storage storage =
        field.storage() instanceof Storage.Varying varying ? varying.value() : field.storage();
    int positions;
    if (storage instanceof Storage.Text text) {
      positions =
          (field.length() - (storage.equals(field.storage()) ? 0 : Short.BYTES))
              / text.page().space().length;
    } else if (storage instanceof Storage.Zoned
        || storage instanceof Storage.Packed
        || storage instanceof Storage.Binary) {
      StoredDigits number = StoredDigits.of(field);
      if (field.mask() == Mask.TOKEN && number.scale() != 0) {
        throw refusal(field, "a token is for text and whole numbers");
      }
      positions = number.digits.length;
    } else {
      throw refusal(field, field.mask() + " is for text and for zoned, packed and binary numbers");
    }
    int least = field.mask() == Mask.TOKEN ? Tokens.LEAST_POSITIONS : KEPT + 1;
    if (positions < least) {
      throw refusal(
          field, field.mask() + " is safe only with " + least + " or more characters or digits");
    }
  }

  private static ZferryException refusal(Field field, String reason) {
    return ZferryException.setup(
        "%s is %s, read as %s, and %s. Use %s.",
        field.name().path(),
        field.picture(),
        field.type().label(),
        reason,
        ReadOption.MASK.with(field.name().cobol() + "=redact"));
  }
}
