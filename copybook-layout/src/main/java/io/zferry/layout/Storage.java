package io.zferry.layout;

import java.io.Serializable;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a field's bytes look. A number's {@code scale} is the power of ten that divides the stored
 * digits. It is negative for trailing Ps, where the column has scale 0.
 */
public sealed interface Storage extends Serializable {
  /** Space-padded characters. PIC N and PIC U have the Unicode pages. */
  record Text(CodePage page, TextRule rule) implements Storage {
    public Text(CodePage page) {
      this(page, TextRule.PLAIN);
    }
  }

  /** What is made of text once its padding is gone. */
  enum TextRule {
    PLAIN,
    BLANK_IS_NULL,
    /** The first X'00' ends the text, and blank text is NULL. */
    ENDS_AT_LOW_VALUE
  }

  /** PIC G: the double-byte characters of a mixed page, with no shift codes. */
  record Graphic(CodePage page) implements Storage {}

  /**
   * Db2 VARCHAR: a two-byte count of characters, then the room for {@code value}.
   *
   * @param padded whether the room is always there. If not, what follows starts after the value
   */
  record Varying(Storage value, boolean padded) implements Storage {
    public Varying(Storage value) {
      this(value, true);
    }

    /** The bytes of each character that is counted. */
    public int width() {
      return value instanceof Text text
          ? text.page().space().length
          : value instanceof Graphic ? 2 : 1;
    }
  }

  /** An unsigned number of {@code count} bits, after {@code skipped} bits of its first byte. */
  record Bits(int skipped, int count) implements Storage {
    /** The most that lie within eight bytes wherever they start. */
    public static final int MOST = 56;
  }

  /** Bytes kept whole. */
  record Raw() implements Storage {}

  /** A digit in each character position. USAGE NATIONAL has the page UTF-16BE. */
  record Zoned(int digits, int scale, Sign sign, boolean blankWhenZero, CodePage page)
      implements Storage {}

  /** COMP-3. */
  record Packed(int digits, int scale, boolean signed, CodePage page) implements Storage {}

  /**
   * Two's complement, over the field's whole length.
   *
   * @param page whose spaces {@code blank} is about
   */
  record Binary(
      int scale,
      boolean signed,
      BinaryUsage usage,
      Endianness order,
      BlankBinary blank,
      CodePage page)
      implements Storage {
    /** A database's integer. */
    public Binary(int scale, boolean signed) {
      this(scale, signed, BinaryUsage.DATABASE);
    }

    public Binary(int scale, boolean signed, BinaryUsage usage) {
      this(scale, signed, usage, Endianness.BIG, BlankBinary.VALUE, CodePage.IBM037);
    }
  }

  /** How a binary number was declared. */
  enum BinaryUsage {
    /** COMP and COMP-4: big-endian on every machine, and meant to stay within the picture. */
    COMP,
    /** COMP-5: any value, in the byte order of the machine that wrote it. */
    NATIVE,
    /** Any value, big-endian. */
    DATABASE
  }

  /** COMP-1 or COMP-2, by the field's length. */
  record Floating(FloatFormat format, Endianness order) implements Storage {
    public Floating(FloatFormat format) {
      this(format, Endianness.BIG);
    }
  }

  /**
   * A number edited for print.
   *
   * @param mask one symbol for each character position, out of {@code 9 Z * + - $ , . B 0 /} and
   *     the pairs {@code CR} and {@code DB}. {@code .} is the decimal point and {@code ,} the group
   *     separator, however they are printed. V and P are gone: {@code scale} has their effect
   */
  record Edited(
      String mask,
      int scale,
      boolean blankWhenZero,
      boolean decimalComma,
      char currency,
      CodePage page)
      implements Storage {}

  /**
   * An external floating-point number such as {@code +12.34E+02}, over 10 to the {@code scale}.
   * With an empty mask it may have any form.
   */
  record FloatText(String mask, int scale, boolean decimalComma, CodePage page)
      implements Storage {}

  /**
   * Db2's EXTERNAL form of an exact number: blanks, a sign, digits and a point.
   *
   * @param impliesPoint whether the last {@code scale} digits are decimals where there is no point
   */
  record External(int digits, int scale, boolean impliesPoint, CodePage page) implements Storage {}

  /** DECFLOAT in 8 or 16 bytes of densely packed decimal. Its column is text. */
  record DecimalFloat() implements Storage {}

  /** A date or timestamp spelt by text, or by an integer's digits with zeros in front. */
  record Temporal(Storage digits, DatePattern pattern) implements Storage {}

  /** A column that is added to the record's own, and has no bytes. */
  sealed interface Added extends Storage {}

  /** The same value in every row: the date if there is one, and else the text. */
  record Fixed(String text, @Nullable LocalDate date) implements Added {}

  /** The name of the first of some ranges that holds the value of {@code source}, or NULL. */
  record Label(Field source, List<LabelRange> ranges) implements Added {}

  /** The name of the record's file. */
  record SourceFile() implements Added {}

  /** Where the record starts in its file. */
  record SourceOffset() implements Added {}

  /** Where a zoned number keeps its sign. */
  enum Sign {
    NONE,
    TRAILING,
    LEADING,
    TRAILING_SEPARATE,
    LEADING_SEPARATE
  }

  /** The bit layout of a float. Nothing in the bytes tells them apart. */
  enum FloatFormat {
    HEX,
    IEEE
  }
}
