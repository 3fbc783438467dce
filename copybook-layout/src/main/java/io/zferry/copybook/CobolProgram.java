package io.zferry.copybook;

import io.zferry.error.ZferryException;
import io.zferry.frontend.SourceText;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a whole program says of its data.
 *
 * @param data its DATA DIVISION, with every other line empty, so that the line numbers stay
 * @param environment the text of its ENVIRONMENT DIVISION, in capitals and without comments
 */
record CobolProgram(String data, String environment) {
  /** A line's start: any sequence number, and no comment mark. */
  private static final String MARGIN = "(?im)^(?:[^*/\\r\\n]{6}|\\d++)?\\h*+";

  private static final Pattern START =
      Pattern.compile(
          MARGIN + "(?:(?:ID|IDENTIFICATION|ENVIRONMENT|PROCEDURE)\\h++DIVISION|PROGRAM-ID\\b)");
  private static final Pattern DIVISION =
      Pattern.compile(MARGIN + "(ID|IDENTIFICATION|ENVIRONMENT|DATA|PROCEDURE)\\h++DIVISION");
  private static final Pattern REPLACE = Pattern.compile(MARGIN + "REPLACE\\b");
  private static final Pattern COMMENT = Pattern.compile("^(?:.{6}|\\h*+)[*/].*|\\*>.*");
  private static final Pattern CURRENCY =
      Pattern.compile(
          "CURRENCY (?:SIGN )?(?:IS )?['\"](.*?)['\"](?: (?:WITH )?PICTURE SYMBOL ['\"](.)['\"])?");

  static Optional<CobolProgram> of(SourceText source) {
    if (!START.matcher(source.text()).find()) {
      return Optional.empty();
    }
    StringBuilder data = new StringBuilder();
    StringBuilder environment = new StringBuilder();
    String division = "";
    boolean replacing = false;
    int number = 1;
    for (SourceLine line : SourceLine.split(source.name(), source.text())) {
      Matcher header = DIVISION.matcher(line.text());
      division = header.lookingAt() ? header.group(1).toUpperCase(Locale.ROOT) : division;
      replacing |= !division.equals("PROCEDURE") && REPLACE.matcher(line.text()).lookingAt();
      data.append("\n".repeat(line.number() - number));
      number = line.number();
      if (division.equals("DATA") || replacing) {
        data.append(line.text());
      } else if (division.equals("ENVIRONMENT")) {
        environment
            .append(' ')
            .append(
                COMMENT
                    .matcher(line.text())
                    .replaceFirst("")
                    .replaceAll("^\\d{6}|(?<=^.{72}).{1,8}$", ""));
      }
      replacing &= !line.text().matches(".*(==|OFF) *\\.( .*)?");
    }
    return Optional.of(
        new CobolProgram(
            data.toString(),
            environment.toString().toUpperCase(Locale.ROOT).replaceAll(" +", " ")));
  }

  /** The options with the program's SPECIAL-NAMES, where they do not say otherwise. */
  ReadOptions complete(ReadOptions given) {
    ReadOptions options = given;
    if (given.get(ReadOption.DECIMAL_COMMA).isEmpty()) {
      options =
          options.with(
              ReadOption.DECIMAL_COMMA,
              Boolean.toString(environment.matches(".*DECIMAL-POINT (IS )?COMMA.*")));
    }
    Matcher currency = CURRENCY.matcher(environment);
    if (given.get(ReadOption.CURRENCY_SIGN).isEmpty() && currency.find()) {
      String sign = currency.group(1);
      if (sign.length() != 1
          || currency.group(2) != null && !sign.equals(currency.group(2))
          || currency.find()) {
        throw ZferryException.setup(
            "the program's CURRENCY SIGN is not one character that stands for itself. If the record's pictures do not use it, set %s",
            ReadOption.CURRENCY_SIGN.with("$"));
      }
      options = options.with(ReadOption.CURRENCY_SIGN, sign);
    }
    return options;
  }
}
