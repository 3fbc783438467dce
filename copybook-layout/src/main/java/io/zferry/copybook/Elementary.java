package io.zferry.copybook;

import io.zferry.copybook.Picture.Category;
import io.zferry.layout.CodePage;
import io.zferry.layout.Storage;
import io.zferry.layout.Storage.Sign;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnType;
import java.util.Set;
import java.util.StringJoiner;

/** The size, storage and column type of an elementary item, in the default code page. */
record Elementary(int length, Storage storage, ColumnType type) {
  private static final CodePage PAGE = CodePage.IBM037;
  private static final int UTF8_BYTES = 4;

  static Elementary of(Entry entry, ReadOptions options) {
    Picture picture = entry.picture;
    CobolUsage usage = entry.usage;
    if (entry.sqlType != null) {
      if (picture != null) {
        throw entry.error("SQL TYPE IS takes no picture");
      }
      return entry.sqlType.shape();
    }
    if (usage != null && usage.length > 0) {
      if (picture != null) {
        throw entry.error(usage.word() + " takes no picture");
      }
      return usage == CobolUsage.SHORT_FLOAT || usage == CobolUsage.LONG_FLOAT
          ? new Elementary(
              usage.length, new Storage.Floating(Storage.FloatFormat.HEX), ColumnType.DOUBLE)
          : binary(usage.length, 0, usage == CobolUsage.INDEX, true);
    }
    if (picture == null) {
      throw entry.error("it has neither a picture nor members");
    }
    usage = usage == null ? impliedUsage(picture, options) : usage;
    if (!usages(picture.category()).contains(usage)) {
      throw entry.error("the picture " + picture.text() + " cannot be " + usage.word());
    }
    int positions = picture.positions();
    return switch (picture.category()) {
      case ALPHANUMERIC -> text(positions, new Storage.Text(PAGE));
      case NATIONAL, DBCS ->
          text(
              2 * positions,
              usage == CobolUsage.DBCS
                  ? new Storage.Graphic(PAGE)
                  : new Storage.Text(CodePage.UTF16));
      case UTF8 ->
          text(
              entry.byteLength > 0 ? entry.byteLength : UTF8_BYTES * positions,
              new Storage.Text(CodePage.UTF8));
      case NUMERIC, EDITED, FLOAT ->
          usage == CobolUsage.DISPLAY || usage == CobolUsage.NATIONAL
              ? printed(entry, picture, usage == CobolUsage.NATIONAL, options)
              : computational(entry, picture, usage);
    };
  }

  private static CobolUsage impliedUsage(Picture picture, ReadOptions options) {
    return switch (picture.category()) {
      case NATIONAL -> options.has(ReadOption.NSYMBOL_DBCS) ? CobolUsage.DBCS : CobolUsage.NATIONAL;
      case DBCS -> CobolUsage.DBCS;
      case UTF8 -> CobolUsage.UTF8;
      default -> CobolUsage.DISPLAY;
    };
  }

  private static Set<CobolUsage> usages(Category category) {
    return switch (category) {
      case ALPHANUMERIC -> Set.of(CobolUsage.DISPLAY);
      case NATIONAL -> Set.of(CobolUsage.NATIONAL, CobolUsage.DBCS);
      case DBCS -> Set.of(CobolUsage.DBCS);
      case UTF8 -> Set.of(CobolUsage.UTF8);
      case EDITED, FLOAT -> Set.of(CobolUsage.DISPLAY, CobolUsage.NATIONAL);
      case NUMERIC ->
          Set.of(
              CobolUsage.DISPLAY,
              CobolUsage.NATIONAL,
              CobolUsage.PACKED,
              CobolUsage.BINARY,
              CobolUsage.NATIVE_BINARY);
    };
  }

  private static Elementary text(int length, Storage storage) {
    return new Elementary(length, storage, ColumnType.TEXT);
  }

  private static Elementary printed(
      Entry entry, Picture picture, boolean national, ReadOptions options) {
    CodePage page = national ? CodePage.UTF16 : PAGE;
    int width = national ? 2 : 1;
    int length = width * picture.positions();
    int scale = picture.scale();
    boolean comma = options.has(ReadOption.DECIMAL_COMMA);
    if (picture.category() == Category.FLOAT) {
      return new Elementary(
          length, new Storage.FloatText(picture.mask(), scale, comma, page), ColumnType.DOUBLE);
    }
    if (picture.category() == Category.EDITED) {
      return new Elementary(
          length,
          new Storage.Edited(
              picture.mask(), scale, entry.blankWhenZero, comma, picture.currency(), page),
          ColumnType.decimalOfDigits(picture.digits(), scale));
    }
    Sign sign = !picture.signed() ? Sign.NONE : entry.sign == null ? Sign.TRAILING : entry.sign;
    boolean separate = sign == Sign.LEADING_SEPARATE || sign == Sign.TRAILING_SEPARATE;
    if (national && picture.signed() && !separate) {
      throw entry.error("a signed NATIONAL number needs SIGN SEPARATE");
    }
    return new Elementary(
        length + (separate ? width : 0),
        new Storage.Zoned(picture.digits(), scale, sign, entry.blankWhenZero, page),
        ColumnType.ofDigits(picture.digits(), scale));
  }

  private static Elementary computational(Entry entry, Picture picture, CobolUsage usage) {
    int digits = picture.digits();
    int scale = picture.scale();
    if (usage == CobolUsage.PACKED) {
      return new Elementary(
          digits / 2 + 1,
          new Storage.Packed(digits, scale, picture.signed(), PAGE),
          ColumnType.ofDigits(digits, scale));
    }
    if (Math.max(scale, digits - Math.min(0, scale)) > ColumnType.LONG_DIGITS) {
      throw entry.error("a binary number has at most " + ColumnType.LONG_DIGITS + " digits");
    }
    int length = digits <= 4 ? 2 : digits <= 9 ? 4 : 8;
    return binary(length, scale, picture.signed(), usage == CobolUsage.NATIVE_BINARY);
  }

  /** The column is sized by the storage, as programs store values beyond the picture. */
  private static Elementary binary(int length, int scale, boolean signed, boolean wholeRange) {
    ColumnType type;
    if (length < Long.BYTES) {
      type = ColumnType.ofDigits(length == 2 ? 5 : 10, scale);
    } else if (scale == 0 && (signed || !wholeRange)) {
      type = ColumnType.INTEGER;
    } else if (wholeRange) {
      type = ColumnType.decimalOfDigits(signed ? 19 : 20, scale);
    } else {
      type = ColumnType.ofDigits(ColumnType.LONG_DIGITS, Math.max(0, scale));
    }
    return new Elementary(
        length,
        new Storage.Binary(
            scale, signed, wholeRange ? Storage.BinaryUsage.NATIVE : Storage.BinaryUsage.COMP),
        type);
  }

  /** The declaration as messages and column descriptions give it. */
  String describe(Entry entry) {
    StringJoiner words = new StringJoiner(" ");
    if (entry.sqlType != null) {
      words.add(entry.sqlType.text());
    }
    if (entry.picture != null) {
      words.add(entry.picture.text());
    }
    if (entry.usage != null && entry.usage != CobolUsage.DISPLAY) {
      words.add(entry.usage.word());
    }
    if (storage instanceof Storage.Zoned zoned
        && zoned.sign() != Sign.NONE
        && zoned.sign() != Sign.TRAILING) {
      words.add("SIGN " + zoned.sign().name().replace('_', ' '));
    }
    if (entry.blankWhenZero) {
      words.add("BLANK WHEN ZERO");
    }
    return words.toString();
  }

  /** The boundary that SYNC puts it on. On z/OS an 8-byte binary needs only a fullword. */
  int boundary() {
    if (storage instanceof Storage.Floating) {
      return length;
    }
    return storage instanceof Storage.Binary ? Math.min(length, 4) : 1;
  }
}
