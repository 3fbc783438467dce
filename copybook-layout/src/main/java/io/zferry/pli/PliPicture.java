package io.zferry.pli;

import static java.util.Map.entry;

import io.zferry.layout.CodePage;
import io.zferry.layout.Storage;
import io.zferry.layout.Storage.Sign;
import io.zferry.schema.ColumnType;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a PICTURE. Unlike COBOL's, its S takes a byte, and only its V places the point. */
final class PliPicture {
  private static final CodePage PAGE = CodePage.IBM037;
  private static final int LONGEST = 32_767;
  private static final int MOST_DIGITS = 31;
  private static final Pattern REPEATED = Pattern.compile("\\((\\d{1,5})\\)(.)|.");
  private static final Pattern EDITED = Pattern.compile("[-S$9Z*,./BV]++(CR|DB)?");

  private PliPicture() {}

  static Element element(Variable variable, String written) {
    StringBuilder expanded = new StringBuilder();
    for (Matcher next = REPEATED.matcher(written.replace(" ", "").toUpperCase(Locale.ROOT));
        next.find() && expanded.length() <= LONGEST; ) {
      expanded.append(
          next.group(1) == null
              ? next.group()
              : next.group(2).repeat(Integer.parseInt(next.group(1))));
    }
    String symbols = expanded.toString();
    String declaration = "PIC '" + written + "'";
    String stored = symbols.replace("V", "");
    if (symbols.length() <= LONGEST && symbols.matches("9*+[AX][AX9]*+")) {
      return Element.bytes(
          symbols.length(), 1, new Storage.Text(PAGE), ColumnType.TEXT, declaration);
    }
    int point = symbols.contains("V") ? symbols.indexOf('V') : symbols.length();
    int digits = symbols.length() > 255 ? 0 : digits(symbols, 0);
    int scale = digits == 0 ? 0 : digits(symbols, point);
    Optional<Sign> sign = sign(stored);
    boolean isEdited =
        EDITED.matcher(symbols.replaceFirst("(CR|DB)$", "")).matches()
            && Stream.of("S", "-", "CR", "DB").filter(symbols::contains).count() < 2;
    if (digits < 1
        || digits > MOST_DIGITS
        || symbols.length() - stored.length() > 1
        || sign.isEmpty() && !isEdited) {
      throw variable.error(
          declaration
              + " is not supported. A number may have up to "
              + MOST_DIGITS
              + " digits and the symbols 9 V S - T R Z * $ , . / B CR DB");
    }
    if (sign.isPresent()) {
      return Element.bytes(
          stored.length(),
          1,
          new Storage.Zoned(digits, scale, sign.get(), false, PAGE),
          ColumnType.ofDigits(digits, scale),
          declaration);
    }
    boolean comma = symbols.contains("V,") || symbols.contains(",V");
    String mask = comma ? stored.replace('.', ';').replace(',', '.').replace(';', ',') : stored;
    return Element.bytes(
        stored.length(),
        1,
        new Storage.Edited(mask.replace('S', '+'), scale, false, comma, '$', PAGE),
        ColumnType.decimal(digits, scale),
        declaration);
  }

  /** The digits from a position on. The first symbol of a drifting run holds none. */
  private static int digits(String symbols, int from) {
    String bare = symbols.replace("CR", "");
    return (int)
        IntStream.range(Math.min(from, bare.length()), bare.length())
            .filter(
                at ->
                    "9Z*TR".indexOf(bare.charAt(at)) >= 0
                        || "S-$".indexOf(bare.charAt(at)) >= 0
                            && bare.indexOf(bare.charAt(at)) < at)
            .count();
  }

  /** Where the sign is, if the picture is a zoned number. T and R put it over a digit. */
  private static Optional<Sign> sign(String stored) {
    return Stream.of(
            entry("9++", Sign.NONE),
            entry("9*+[TR]", Sign.TRAILING),
            entry("[TR]9++", Sign.LEADING),
            entry("S9++", Sign.LEADING_SEPARATE),
            entry("9++S", Sign.TRAILING_SEPARATE))
        .filter(form -> stored.matches(form.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }
}
