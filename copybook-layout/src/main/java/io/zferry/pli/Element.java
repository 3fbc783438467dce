package io.zferry.pli;

import io.zferry.layout.CodePage;
import io.zferry.layout.Limits;
import io.zferry.layout.Storage;
import io.zferry.pli.Variable.Attribute;
import io.zferry.schema.ColumnType;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The storage of an elementary variable, by the table of alignment requirements in the Enterprise
 * PL/I Language Reference.
 *
 * @param bits its size
 * @param alignment the boundary that it starts on, in bits
 * @param storage how its bytes look. For bits, it is completed once their place is known
 */
record Element(long bits, int alignment, Storage storage, ColumnType type, String declaration) {
  private static final CodePage PAGE = CodePage.IBM037;
  private static final int MOST_DIGITS = 31;
  private static final List<String> KINDS =
      List.of("CHAR", "GRAPHIC", "WIDECHAR", "BIT", "PIC", "POINTER", "OFFSET", "ENTRY");
  private static final List<String> ARITHMETIC = List.of("FIXED", "FLOAT", "BIN", "DEC", "PREC");

  /** Those that say where a variable lives or how it is used, and move no byte. */
  static final Set<String> INCIDENTAL =
      Set.of(
          ("BASED STATIC AUTOMATIC AUTO CONTROLLED CTL INITIAL INIT EXTERNAL EXT INTERNAL INT DEFINED DEF POSITION POS CONNECTED CONN"
                  + " ASSIGNABLE ASGN NONASSIGNABLE NONASGN NORMAL ABNORMAL PARAMETER BYADDR DATE NOINIT NATIVE BIGENDIAN HEXADEC"
                  + " ALIGNED UNALIGNED DIM")
              .split(" "));

  private static final Set<String> QUALIFIERS =
      Set.of("VARYING", "VARYINGZ", "NONVARYING", "NONVAR", "REAL", "SIGNED", "UNSIGNED", "IEEE");

  /** {@code aligned} is what the variable or a structure around it states, if any does. */
  static Element of(Variable variable, Optional<Boolean> aligned, Declarations declarations) {
    for (Attribute attribute : variable.attributes) {
      String word = attribute.word();
      if (!KINDS.contains(word)
              && !ARITHMETIC.contains(word)
              && !QUALIFIERS.contains(word)
              && !INCIDENTAL.contains(word)
          || word.equals("ALIGNED") && !attribute.arguments().isEmpty()) {
        throw variable.error(
            "the attribute " + attribute.keyword().text() + " is not supported in a record");
      }
    }
    List<Attribute> kinds =
        variable.attributes.stream().filter(each -> KINDS.contains(each.word())).toList();
    boolean isNumber = ARITHMETIC.stream().anyMatch(variable::has);
    if (kinds.size() + (isNumber ? 1 : 0) != 1) {
      throw variable.error("it needs exactly one type, such as CHAR(10) or FIXED DECIMAL(9,2)");
    }
    if (isNumber) {
      return number(variable, aligned.orElse(true), declarations);
    }
    Attribute kind = kinds.get(0);
    return switch (kind.word()) {
      case "PIC" -> PliPicture.element(variable, kind.arguments().get(0).text());
      case "POINTER", "OFFSET" ->
          bytes(
              4,
              aligned.orElse(true) ? 4 : 1,
              new Storage.Binary(0, false),
              ColumnType.INTEGER,
              kind.word());
      case "ENTRY" ->
          bytes(8, aligned.orElse(true) ? 4 : 1, new Storage.Raw(), ColumnType.BYTES, kind.word());
      default ->
          string(
              variable, kind.word(), length(variable, kind, declarations), aligned.orElse(false));
    };
  }

  static Element bytes(
      long bytes, int boundary, Storage storage, ColumnType type, String declaration) {
    return new Element(bytes * Byte.SIZE, boundary * Byte.SIZE, storage, type, declaration);
  }

  private static int length(Variable variable, Attribute kind, Declarations declarations) {
    int length =
        Refer.of(kind.arguments())
            .map(refer -> refer.most(declarations, 1))
            .orElseGet(
                () ->
                    kind.arguments().isEmpty()
                        ? 1
                        : declarations.require(variable, kind.arguments()));
    if (length < 1 || length > Limits.RECORD_LENGTH / 2) {
      throw variable.error("its length must be from 1 to " + Limits.RECORD_LENGTH / 2);
    }
    return length;
  }

  private static Element string(Variable variable, String kind, int length, boolean aligned) {
    String declaration = kind + "(" + length + ")";
    boolean varying = variable.has("VARYING");
    boolean ended = variable.has("VARYINGZ");
    if (kind.equals("BIT") && !varying && !ended) {
      return new Element(
          aligned ? (length + 7L) / Byte.SIZE * Byte.SIZE : length,
          aligned ? Byte.SIZE : 1,
          new Storage.Bits(0, length),
          length == 1
              ? ColumnType.BOOLEAN
              : length > Storage.Bits.MOST ? ColumnType.BYTES : ColumnType.INTEGER,
          declaration);
    } else if (kind.equals("BIT") || ended && !kind.equals("CHAR")) {
      throw variable.error(declaration + " is supported only with a fixed length");
    }
    long bytes = kind.equals("CHAR") ? length : 2L * length;
    Storage text =
        kind.equals("GRAPHIC")
            ? new Storage.Graphic(PAGE)
            : new Storage.Text(kind.equals("CHAR") ? PAGE : CodePage.UTF16);
    if (varying) {
      return bytes(
          bytes + 2,
          aligned ? 2 : 1,
          new Storage.Varying(text),
          ColumnType.TEXT,
          declaration + " VARYING");
    }
    return ended
        ? bytes(
            bytes + 1,
            1,
            new Storage.Text(PAGE, Storage.TextRule.ENDS_AT_LOW_VALUE),
            ColumnType.TEXT,
            declaration + " VARYINGZ")
        : bytes(bytes, 1, text, ColumnType.TEXT, declaration);
  }

  /** With only a base, a number is FLOAT unless it has a scale. With only FIXED, it is DECIMAL. */
  private static Element number(Variable variable, boolean aligned, Declarations declarations) {
    List<List<Integer>> stated =
        variable.attributes.stream()
            .filter(
                each ->
                    (ARITHMETIC.contains(each.word()) || each.word().equals("REAL"))
                        && !each.arguments().isEmpty())
            .map(
                each ->
                    PliTokens.split(each.arguments(), ",").stream()
                        .map(part -> declarations.require(variable, part))
                        .toList())
            .toList();
    List<Integer> size = stated.isEmpty() ? List.of() : stated.get(0);
    boolean binary = variable.has("BIN");
    boolean fixed = variable.has("FIXED") || size.size() == 2;
    if (stated.size() > 1
        || size.size() > 2
        || binary && variable.has("DEC")
        || fixed && variable.has("FLOAT")) {
      throw variable.error("its attributes contradict each other");
    }
    int precision = size.isEmpty() ? (fixed ? (binary ? 15 : 5) : (binary ? 21 : 6)) : size.get(0);
    int scale = size.size() == 2 ? size.get(1) : 0;
    String declaration =
        (fixed ? "FIXED " : "FLOAT ")
            + (binary ? "BIN(" : "DEC(")
            + precision
            + (scale == 0 ? ")" : "," + scale + ")");
    boolean signed = !variable.has("UNSIGNED");
    int most = fixed ? (binary ? Long.SIZE - (signed ? 1 : 0) : MOST_DIGITS) : (binary ? 53 : 16);
    if (precision < 1
        || precision > most
        || binary && scale != 0
        || Math.max(scale, precision - Math.min(0, scale)) > Math.max(most, MOST_DIGITS)) {
      throw variable.error(
          declaration
              + " is not supported. Its precision may be 1 to "
              + most
              + (binary ? ", with no scale" : ""));
    }
    if (!fixed) {
      int length = precision <= (binary ? 21 : 6) ? 4 : 8;
      return bytes(
          length,
          aligned ? length : 1,
          new Storage.Floating(
              variable.has("IEEE") ? Storage.FloatFormat.IEEE : Storage.FloatFormat.HEX),
          ColumnType.DOUBLE,
          declaration);
    } else if (!binary) {
      return bytes(
          precision / 2 + 1,
          1,
          new Storage.Packed(precision, scale, true, PAGE),
          ColumnType.ofDigits(precision, scale),
          declaration);
    }
    int needed = precision + (signed ? 1 : 0);
    int length = needed <= 8 ? 1 : needed <= 16 ? 2 : needed <= 32 ? 4 : 8;
    return bytes(
        length,
        aligned ? length : 1,
        new Storage.Binary(0, signed, Storage.BinaryUsage.NATIVE),
        signed || length < 8 ? ColumnType.INTEGER : ColumnType.decimal(20, 0),
        declaration + (signed ? "" : " UNSIGNED"));
  }
}
