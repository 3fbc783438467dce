package io.zferry.masking;

import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.error.ZferryException;
import io.zferry.layout.Field;
import io.zferry.layout.Mask;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOption;
import java.util.function.Supplier;

/** Replaces one field's value with its last four characters or its token, for one thread. */
public interface FieldMasker {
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
        : new TextMasker(field.storage(), maker);
  }

  static void check(Field field) {
    Storage storage =
        field.storage() instanceof Storage.Varying varying ? varying.value() : field.storage();
    int positions = 0;
    int scale = 0;
    if (storage instanceof Storage.Text text) {
      positions =
          (field.length() - (storage.equals(field.storage()) ? 0 : Short.BYTES))
              / text.page().space().length;
    } else if (storage instanceof Storage.Zoned
        || storage instanceof Storage.Packed
        || storage instanceof Storage.Binary) {
      StoredDigits number = StoredDigits.of(field);
      positions = number.digits.length;
      scale = number.scale();
    }
    check(
        field.name(),
        field.picture() + ", read as " + field.type().label(),
        field.mask(),
        positions,
        scale);
  }

  /**
   * Refuses a mask that would not hide a value.
   *
   * @param positions its characters or digits, or 0 if it is neither text nor an exact number
   */
  static void check(Name name, String type, Mask mask, int positions, int scale) {
    int least = mask == Mask.TOKEN ? Tokens.LEAST_POSITIONS : KEPT + 1;
    String reason;
    if (positions == 0) {
      reason = mask + " is for text and for zoned, packed and binary numbers";
    } else if (mask == Mask.TOKEN && scale != 0) {
      reason = "a token is for text and whole numbers";
    } else if (positions < least) {
      reason = mask + " is safe only with " + least + " or more characters or digits";
    } else {
      return;
    }
    throw ZferryException.setup(
        "%s is %s, and %s. Use %s.",
        name.path(), type, reason, ReadOption.MASK.with(name.cobol() + "=redact"));
  }

  /** Why {@link #mask} failed. It quotes nothing of the value. */
  static Reason refusal(Name name) {
    return Reason.of(
        "%s",
        Message.of(
            "%s cannot be masked: it is not valid text, or has letters for which there are no tokens. %s hides any value.",
            name.path(), ReadOption.MASK.with(name.cobol() + "=redact")));
  }
}
