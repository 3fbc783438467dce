package io.zferry.overrides;

import io.zferry.error.ZferryException;
import io.zferry.layout.DatePattern;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Storage;
import io.zferry.options.Assignment;
import io.zferry.options.ReadOption;
import io.zferry.schema.ColumnType;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads a field or group as a date or timestamp. */
public final class Temporals {
  private static final int JULIAN_DIGITS = 7;
  private static final int TO_THE_SECOND = 19;
  private static final int FINEST_FRACTION = 12;

  private Temporals() {}

  static Field field(Item item, String written, Optional<Integer> firstYear, OptionValue given) {
    Storage storage = source(item, given);
    Field field = Items.whole(item, storage, ColumnType.TEXT);
    boolean timestamp = given.option().equals(ReadOption.TIMESTAMP);
    int room = room(field);
    DatePattern pattern =
        DatePatterns.parse(
            spelling(written.strip(), timestamp, room), timestamp, firstYear, given::error);
    if (pattern.width() > room) {
      throw given.error(
          Conditions.describe(field)
              + ", too short for the "
              + pattern.width()
              + " positions of "
              + pattern.text());
    }
    boolean digitsOnly =
        pattern.parts().stream()
            .map(DatePattern.Part::unit)
            .noneMatch(Set.of(DatePattern.Unit.SEPARATOR, DatePattern.Unit.MONTH_NAME)::contains);
    if (!(storage instanceof Storage.Text) && !digitsOnly) {
      throw given.error(Conditions.describe(field) + ", so its pattern can have only digits");
    }
    return Items.withStorage(
        field,
        new Storage.Temporal(storage, pattern),
        timestamp ? ColumnType.TIMESTAMP : ColumnType.DATE);
  }

  /** The item as {@code option} would read it with this pattern, unless it would refuse to. */
  public static Optional<Field> tried(
      Item item, ReadOption<Assignment> option, String pattern, int firstYear) {
    try {
      return Optional.of(
          field(item, pattern, Optional.of(firstYear), new OptionValue(option, pattern)));
    } catch (ZferryException unfit) {
      return Optional.empty();
    }
  }

  private static Storage source(Item item, OptionValue given) {
    if (item instanceof Field field) {
      // Of two patterns for one field, the later holds.
      Storage storage =
          field.storage() instanceof Storage.Temporal earlier ? earlier.digits() : field.storage();
      if (storage instanceof Storage.Text
          || (storage instanceof Storage.Zoned zoned && zoned.scale() == 0)
          || (storage instanceof Storage.Packed packed && packed.scale() == 0)
          || (storage instanceof Storage.Binary binary && binary.scale() == 0)) {
        return storage;
      }
      if (!(storage instanceof Storage.Edited)) {
        throw given.error(Conditions.describe(field) + ", and must be read as text or an integer");
      }
    }
    return Encodings.asText(item)
        .orElseThrow(() -> given.error("a group must be all DISPLAY fields to be read as one"));
  }

  /** The characters or digits that the field has room for. */
  private static int room(Field field) {
    if (field.storage() instanceof Storage.Zoned zoned) {
      return zoned.digits();
    }
    if (field.storage() instanceof Storage.Packed packed) {
      return packed.digits();
    }
    if (field.storage() instanceof Storage.Text text) {
      return field.length() / text.page().space().length;
    }
    return field.length() == 2 ? 5 : field.length() == 4 ? 10 : ColumnType.LONG_DIGITS;
  }

  /** A named pattern takes its precision from the field, as Db2's TIMESTAMP(n) does. */
  private static String spelling(String written, boolean timestamp, int room) {
    int digits = Math.min(FINEST_FRACTION, room - TO_THE_SECOND - 1);
    String fraction = digits > 0 ? "." + "S".repeat(digits) : "";
    return switch (written.toLowerCase(Locale.ROOT)) {
      case "db2" -> timestamp ? "yyyy-MM-dd-HH.mm.ss" + fraction : "yyyy-MM-dd";
      case "iso" -> timestamp ? "yyyy-MM-ddTHH:mm:ss" + fraction : "yyyy-MM-dd";
      case "julian" -> room < JULIAN_DIGITS ? "yyDDD" : "yyyyDDD";
      default -> written;
    };
  }
}
