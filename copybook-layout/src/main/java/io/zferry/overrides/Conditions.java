package io.zferry.overrides;

import io.zferry.layout.CodePage;
import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOption;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes the tests of {@code --when} and {@code --null-if}. */
final class Conditions {
  private static final Pattern HEX = Pattern.compile("[xX](['\"])(\\p{XDigit}*)\\1");
  private static final Pattern QUOTED = Pattern.compile("(['\"])(.*)\\1");
  private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)");

  private Conditions() {}

  /** The field called {@code name} that {@code asker} can test, wherever a record puts the two. */
  static Field tested(ItemIndex index, String name, LocatedItem asker, OptionValue given) {
    List<LocatedItem> matches =
        ItemIndex.prefer(index.matches(name), place -> !place.excludes(asker));
    boolean coincide =
        matches.stream()
                .map(place -> Items.fields(place.item).map(Conditions::bytes).toList())
                .distinct()
                .count()
            == 1;
    LocatedItem place = coincide ? matches.get(0) : index.one(name, matches, given);
    String path = place.name().path();
    // An overlay is chosen once for all the occurrences that it has.
    LocatedItem site =
        asker.isOverlay() && given.option().equals(ReadOption.WHEN) ? asker.set() : asker;
    if (!place.tables().allMatch(site::isIn)) {
      throw given.error(
          path + " is in a table, so " + asker.name().path() + " must be in the same one");
    }
    if (!new HashSet<>(site.slidesBehind()).containsAll(place.slidesBehind())
        || place.item.items().stream().flatMap(LocatedItem::variableTables).findAny().isPresent()) {
      throw given.error(
          path + " moves with an item whose length is not known at " + asker.name().path());
    }
    if (Items.element(place.item) instanceof Field field) {
      // An unload's dates are compared as they are written, like a copybook's.
      return field.storage() instanceof Storage.Temporal temporal
          ? Items.withStorage(field, temporal.digits(), ColumnType.TEXT)
          : field;
    }
    return Encodings.asText(place.item)
        .map(text -> Items.whole(place.item, text, ColumnType.TEXT))
        .orElseGet(() -> Items.whole(place.item, new Storage.Raw(), ColumnType.BYTES));
  }

  /** The field without its name, which is all that a test depends on. */
  static Field bytes(Field field) {
    return Items.withStorage(
        Items.unnamed(field.offset(), field.length()), field.storage(), field.type());
  }

  static Condition of(Field field, String value, OptionValue given) {
    return new Condition(field, match(field, value, given));
  }

  private static Condition.Match match(Field field, String value, OptionValue given) {
    if (value.strip().equals("*")) {
      return new Condition.IsAny();
    }
    Matcher hex = HEX.matcher(value.strip());
    if (hex.matches()) {
      if (hex.group(2).length() != 2 * field.length()) {
        throw given.error(
            describe(field) + ", so it needs " + 2 * field.length() + " hexadecimal digits");
      }
      return new Condition.IsBytes(hex.group(2).toUpperCase(Locale.ROOT));
    }
    Matcher quoted = QUOTED.matcher(value.strip());
    String text = (quoted.matches() ? quoted.group(2) : value).stripTrailing();
    if ((field.type().isExactNumber() || field.storage() instanceof Storage.Bits)
        && NUMBER.matcher(text.strip()).matches()) {
      return new Condition.IsNumber(new BigDecimal(text.strip()).stripTrailingZeros());
    }
    if (field.storage() instanceof Storage.Graphic) {
      return new Condition.IsText(text);
    }
    CodePage page =
        Encodings.printedPage(field.storage())
            .orElseThrow(
                () -> given.error(describe(field) + ". Use a number, or bytes such as X'C1'"));
    if (!page.charset().newEncoder().canEncode(text)
        || text.getBytes(page.charset()).length > field.length()) {
      throw given.error(describe(field) + " in " + page.name() + ", and cannot hold this value");
    }
    if (field.storage() instanceof Storage.Text) {
      return new Condition.IsText(text);
    }
    // Another record type has letters or spaces where this one has a number.
    byte[] padded = (text + " ".repeat(field.length())).getBytes(page.charset());
    return new Condition.IsBytes(
        HexFormat.of().withUpperCase().formatHex(padded, 0, field.length()));
  }

  static String describe(Field field) {
    return field.name().path() + " is " + field.picture();
  }
}
