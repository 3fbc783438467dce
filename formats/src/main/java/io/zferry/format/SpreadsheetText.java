package io.zferry.format;

import java.util.regex.Pattern;

/** Keeps text in a CSV file from being run as a formula. */
public final class SpreadsheetText {
  /**
   * Text that a spreadsheet would run, or that looks like such text once guarded. Guarding both
   * lets a reader take the apostrophe off again.
   */
  private static final Pattern FORMULA = Pattern.compile("'*+\\s*+[=+\\-@]");

  private static final Pattern SIGNED_NUMBER = Pattern.compile("\\s*+[+-][0-9.,]*+");

  private SpreadsheetText() {}

  /** A quick test of UTF-8 text, which is true of all that {@link #guarded} changes. */
  static boolean mayRun(byte[] text, int start, int end) {
    int at = start;
    while (at < end && (text[at] == '\'' || text[at] >= 0 && text[at] <= ' ')) {
      at++;
    }
    return at < end && (text[at] == '=' || text[at] == '+' || text[at] == '-' || text[at] == '@');
  }

  /** Puts an apostrophe before text that a spreadsheet would run. */
  public static String guarded(String text) {
    boolean runs =
        !text.isEmpty()
            && !Character.isLetterOrDigit(text.charAt(0))
            && FORMULA.matcher(text).lookingAt()
            && !SIGNED_NUMBER.matcher(text).matches();
    return runs ? "'" + text : text;
  }

  /** Takes off the apostrophe that {@link #guarded} put there. */
  public static String unguarded(String cell) {
    return cell.startsWith("'") && guarded(cell.substring(1)).equals(cell)
        ? cell.substring(1)
        : cell;
  }
}
