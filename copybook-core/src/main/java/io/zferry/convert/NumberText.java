package io.zferry.convert;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.Message;
import io.zferry.options.DecimalMark;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as people and spreadsheets write them, and refuses those with two readings. */
public final class NumberText {
  private static final int LONGEST = 200;
  private static final Pattern PLAIN = Pattern.compile("[+-]?\\d+");
  private static final Pattern SIGNED =
      Pattern.compile("([+-]?)([\\d.,' ]++(?:[eE][+-]?\\d{1,3})?)(-?)|\\((.*)\\)");
  private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern WITH_POINT = shape("\\.", ",");
  private static final Pattern WITH_COMMA = shape(",", ".");

  private NumberText() {}

  private static Pattern shape(String mark, String separator) {
    String whole = "(?:\\d+|[1-9]\\d{0,2}(?:[" + separator + "' ]\\d{3})+)";
    return Pattern.compile("(?:" + whole + "(?:" + mark + "\\d*)?|" + mark + "\\d+)(?:[eE].*)?");
  }

  public static BigDecimal parse(String text, DecimalMark mark) throws NotConvertible {
    if (text.length() <= LONGEST && PLAIN.matcher(text).matches()) {
      return new BigDecimal(text);
    }
    String plain =
        text.replace('\u00A0', ' ')
            .replace('\u202F', ' ')
            .replace('\u2019', '\'')
            .replace('\u2212', '-')
            .strip();
    Matcher parts = SIGNED.matcher(plain);
    if (plain.length() > LONGEST || !parts.matches()) {
      throw notNumber();
    }
    String inBrackets = parts.group(4);
    if (inBrackets != null) {
      if (!inBrackets.matches("[\\d.,' ]+")) {
        throw notNumber();
      }
      return unsigned(inBrackets.strip(), mark).negate();
    }
    String signs = parts.group(1) + parts.group(3);
    if (signs.length() > 1) {
      throw notNumber();
    }
    BigDecimal size = unsigned(parts.group(2).strip(), mark);
    return signs.equals("-") ? size.negate() : size;
  }

  private static BigDecimal unsigned(String digits, DecimalMark mark) throws NotConvertible {
    boolean open =
        mark == DecimalMark.UNKNOWN || mark == DecimalMark.USUALLY_POINT && digits.contains(",");
    if (open && AMBIGUOUS.matcher(digits).matches()) {
      throw new NotConvertible(
          Message.of(
              "may have three decimals or a thousands separator. Set %s or %s",
              option("decimal-mark", "point"), option("decimal-mark", "comma")));
    }
    if (mark != DecimalMark.COMMA && WITH_POINT.matcher(digits).matches()) {
      return new BigDecimal(without(digits, ","));
    }
    if (mark != DecimalMark.POINT && WITH_COMMA.matcher(digits).matches()) {
      return new BigDecimal(without(digits, ".").replace(',', '.'));
    }
    throw notNumber();
  }

  private static String without(String digits, String separator) {
    return digits.replace(separator, "").replace("'", "").replace(" ", "");
  }

  private static NotConvertible notNumber() {
    return new NotConvertible("is not a number");
  }
}
