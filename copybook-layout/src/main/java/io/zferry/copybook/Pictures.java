package io.zferry.copybook;

import io.zferry.copybook.Picture.Category;
import io.zferry.error.Message;
import io.zferry.layout.Limits;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads PICTURE strings under the program's currency sign and decimal point. */
final class Pictures {
  private static final int MOST_DIGITS = 31;
  private static final int MOST_EDITED_POSITIONS = 255;
  private static final Pattern NUMERIC = Pattern.compile("S?(9*V?9*|V?P+9+|9+P+V?)");
  private static final Pattern FLOAT = Pattern.compile("[-+](9*)([.V]?)(9*)E[-+]99");
  private static final Pattern EDITED =
      Pattern.compile("[-+$9Z*,B0/P]*[.V]?[-+$9Z*,B0/P]*(CR|DB)?");

  /** A comma after the point, or a lone one that sets off no thousands. */
  private static final Pattern FOREIGN_COMMA =
      Pattern.compile(".*\\..*,[9Z*].*|[^,.V]*,([9Z*]{1,2}|[9Z*]{4,})[^9Z*,.V]*|[^,.V]*,[-+$]{2}");

  /** Why a string is no picture, worded to follow it. */
  static final class Invalid extends Exception {
    private static final long serialVersionUID = 1L;

    final Message problem;

    Invalid(String problem) {
      this(Message.plain(problem));
    }

    Invalid(Message problem) {
      super(problem.text());
      this.problem = problem;
    }
  }

  private final Optional<Boolean> decimalComma;
  private final Optional<Character> currencySign;
  private final boolean knowsT;

  Pictures(ReadOptions options) {
    decimalComma = options.get(ReadOption.DECIMAL_COMMA);
    currencySign = options.get(ReadOption.CURRENCY_SIGN);
    knowsT = options.get(ReadOption.DIALECT).isPresent();
  }

  Picture parse(String text) throws Invalid {
    StringBuilder symbols = new StringBuilder();
    Set<Character> seen = new HashSet<>();
    long positions = 0;
    for (int at = 0; at < text.length(); at++) {
      char symbol = symbol(text.charAt(at));
      int count = 1;
      if (text.startsWith("(", at + 1)) {
        int close = text.indexOf(')', at + 1);
        count = repeats(close < 0 ? "" : text.substring(at + 2, close));
        at = close;
      }
      seen.add(symbol);
      positions += count;
      int room = Math.max(0, MOST_EDITED_POSITIONS + 1 - symbols.length());
      symbols.append(String.valueOf(symbol).repeat(Math.min(count, room)));
    }
    if (positions > Limits.RECORD_LENGTH) {
      throw new Invalid(
          "is longer than the maximum record length, " + Limits.RECORD_LENGTH + " bytes");
    }
    Category category = textCategory(seen);
    if (category != null) {
      return Picture.ofText(text, category, (int) positions);
    }
    if (positions > MOST_EDITED_POSITIONS) {
      throw new Invalid("is too long for a number, which has at most " + MOST_DIGITS + " digits");
    }
    return number(text, symbols.toString());
  }

  private char symbol(char written) throws Invalid {
    char c = Character.toUpperCase(written);
    // PIC T is the Mainframe Connector's own: text in a second code page.
    if (c == 'T' && knowsT) {
      return 'X';
    }
    if (isCurrency(written)) {
      return '$';
    }
    if (decimalComma.orElse(false) && (c == '.' || c == ',')) {
      return c == '.' ? ',' : '.';
    }
    if ("AXNGU9SVPZ*+-,.B0/CRDE".indexOf(c) < 0) {
      Message hint =
          c == ':'
              ? Message.of(". Replace its tag with %s", ReadOption.REPLACING)
              : Character.isDigit(c) || c == '(' || c == ')'
                  ? Message.EMPTY
                  : Message.of(
                      ". If it is the program's CURRENCY SIGN, add %s", ReadOption.CURRENCY_SIGN);
      throw new Invalid(Message.of("has \"%s\" where a symbol belongs%s", written, hint));
    }
    return c;
  }

  private boolean isCurrency(char c) {
    return currencySign.equals(Optional.of(c)) || Character.getType(c) == Character.CURRENCY_SYMBOL;
  }

  private static int repeats(String count) throws Invalid {
    long value = 0;
    for (int at = 0; at < count.length(); at++) {
      char c = count.charAt(at);
      if (c < '0' || c > '9') {
        throw new Invalid(
            Message.of(
                "needs a number between ( and ). A tag there needs %s", ReadOption.REPLACING));
      }
      value = Math.min(Integer.MAX_VALUE, value * 10 + c - '0');
    }
    if (value == 0) {
      throw new Invalid("needs a count of 1 or more, and then ), after its (");
    }
    return (int) value;
  }

  private static @Nullable Category textCategory(Set<Character> seen) throws Invalid {
    String symbols = seen.stream().map(String::valueOf).collect(Collectors.joining());
    if (only(symbols, "B0/")) {
      return Category.ALPHANUMERIC;
    }
    if (Collections.disjoint(seen, List.of('A', 'X', 'N', 'G', 'U'))) {
      return null;
    }
    if (only(symbols, "AX9B0/")) {
      return Category.ALPHANUMERIC;
    }
    if (only(symbols, "NB0/")) {
      return Category.NATIONAL;
    }
    if (only(symbols, "GB")) {
      return Category.DBCS;
    }
    if (only(symbols, "U")) {
      return Category.UTF8;
    }
    throw new Invalid("mixes symbols that do not go together");
  }

  private Picture number(String text, String symbols) throws Invalid {
    Matcher external = FLOAT.matcher(symbols);
    if (external.matches() && count(symbols, "9") > 2) {
      int scale = external.group(2).equals("V") ? external.group(3).length() : 0;
      int positions = symbols.replace("V", "").length();
      return new Picture(
          text, Category.FLOAT, positions, 0, scale, true, symbols.replace("V", ""), '$');
    }
    boolean edited = !only(symbols, "S9VP");
    String bare = edited ? digitPositions(symbols) : symbols;
    int digits = count(bare, "9");
    if (digits == 0 || !NUMERIC.matcher(bare).matches()) {
      throw new Invalid("is not a valid number: check its 9s and the positions of S, V and P");
    }
    if (count(bare, "9P") > MOST_DIGITS) {
      throw new Invalid("has more than " + MOST_DIGITS + " digits");
    }
    if (!edited) {
      return new Picture(
          text, Category.NUMERIC, digits, digits, scale(bare), bare.startsWith("S"), "", '$');
    }
    String mask = symbols.replace("V", "").replace("P", "");
    char currency =
        currencySign.orElse(
            (char) text.chars().filter(c -> isCurrency((char) c)).findFirst().orElse('$'));
    return new Picture(
        text, Category.EDITED, mask.length(), digits, scale(bare), false, mask, currency);
  }

  private static int scale(String bare) {
    int scaling = count(bare, "P");
    if (scaling > 0) {
      return bare.indexOf('P') < bare.indexOf('9') ? scaling + count(bare, "9") : -scaling;
    }
    return bare.contains("V") ? bare.length() - bare.indexOf('V') - 1 : 0;
  }

  /** An edited picture as 9s, V and P. The first of a floating run of symbols holds no digit. */
  private String digitPositions(String symbols) throws Invalid {
    if (decimalComma.isEmpty()
        && (count(symbols, ".") > 1 || FOREIGN_COMMA.matcher(symbols).matches())) {
      throw new Invalid(
          Message.of(
              "looks written for DECIMAL-POINT IS COMMA. If it is, add %s. If not, set that option to false",
              ReadOption.DECIMAL_COMMA));
    }
    if (!EDITED.matcher(symbols).matches()) {
      throw new Invalid("mixes symbols that do not go together");
    }
    StringBuilder bare = new StringBuilder();
    for (int at = 0; at < symbols.length(); at++) {
      char c = symbols.charAt(at);
      if ("9Z*".indexOf(c) >= 0 || ("+-$".indexOf(c) >= 0 && symbols.indexOf(c) < at)) {
        if ("+-$".indexOf(c) >= 0 && count(symbols.substring(0, at), "9Z*") > 0) {
          throw new Invalid("has a " + c + " among its digits");
        }
        bare.append('9');
      } else if (".VP".indexOf(c) >= 0) {
        bare.append(c == 'P' ? 'P' : 'V');
      }
    }
    if (Stream.of("+", "-", "CR", "DB").filter(symbols::contains).count() > 1) {
      throw new Invalid("has two kinds of sign");
    }
    return bare.toString();
  }

  private static boolean only(String symbols, String allowed) {
    return count(symbols, allowed) == symbols.length();
  }

  private static int count(String symbols, String wanted) {
    return (int) symbols.chars().filter(c -> wanted.indexOf(c) >= 0).count();
  }
}
