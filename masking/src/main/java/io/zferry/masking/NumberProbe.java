package io.zferry.masking;

import io.zferry.layout.Field;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.layout.Storage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Chooses the numbers that show whether a record's fields are where its layout says. A record that
 * has lost or gained bytes, or has another layout, holds few valid zoned and packed numbers.
 */
final class NumberProbe {
  private NumberProbe() {}

  /** Every zoned or packed field that is read or private. */
  static boolean isEvidence(Field field) {
    return field.nullIf() == null
        && (field.storage() instanceof Storage.Zoned || field.storage() instanceof Storage.Packed)
        && (field.name().column() != null || field.mask() != Mask.NONE);
  }

  /**
   * Those of which a bad value rejects the record. People omit fields because they hold rubbish.
   */
  static boolean isRead(Field field) {
    return isEvidence(field) && !field.mask().blanks();
  }

  /** The numbers next to a private field, on each side. They are enough to pass a sound record. */
  static Predicate<Field> nearest(Layout layout) {
    List<Field> fields =
        layout
            .walk()
            .filter(
                item ->
                    item instanceof Field field
                        && field.offset() >= 0
                        && (isRead(field) || field.mask() != Mask.NONE))
            .map(Field.class::cast)
            .toList();
    Set<Field> near = new HashSet<>();
    for (int at = 0; at < fields.size(); at++) {
      if (fields.get(at).mask() != Mask.NONE) {
        near.addAll(fields.subList(Math.max(0, at - 1), Math.min(fields.size(), at + 2)));
      }
    }
    return field -> isRead(field) && near.contains(field);
  }

  /**
   * Whether most numbers are invalid: of the whole record, or of those after its private fields.
   */
  static boolean isMisplaced(Walk walk) {
    return areMost(walk.invalidNumbers, walk.numbers)
        || areMost(
            walk.invalidNumbers - walk.earlierInvalidNumbers, walk.numbers - walk.earlierNumbers);
  }

  /** One bad number is an ordinary reject. */
  private static boolean areMost(int invalid, int numbers) {
    return invalid >= 2 && 2 * invalid > numbers;
  }
}
