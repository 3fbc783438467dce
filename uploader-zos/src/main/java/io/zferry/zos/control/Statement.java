package io.zferry.zos.control;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One control statement.
 *
 * @param keyword in capitals, with hyphens between its words
 * @param value empty where the keyword stands alone
 * @param place its DD and first card, for a message
 */
record Statement(String keyword, String value, String place) {
  private static final int LAST_COLUMN = 72;
  private static final Pattern FORM =
      Pattern.compile("(?:--)?([A-Za-z][-\\w]*)(?:\\s*=\\s*|\\s+|$)(.*)");
  private static final Pattern SEQUENCE_NUMBER = Pattern.compile("(?=.{8}$)[A-Z$#@0-9]*\\d{3}");

  /** Reads one statement from each card, or from several where a card ends with a plus. */
  static List<Statement> allOf(String dd, List<String> cards) {
    boolean numbered =
        cards.stream().filter(card -> SEQUENCE_NUMBER.matcher(margin(card)).matches()).count() > 1;
    List<Statement> statements = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    String place = "";
    for (int i = 0; i < cards.size(); i++) {
      String card = cards.get(i);
      String columns = card.substring(0, Math.min(LAST_COLUMN, card.length())).strip();
      if (card.startsWith("/*")
          || card.startsWith("*")
          || columns.isEmpty()
          || text.isEmpty() && columns.startsWith("*")) {
        continue;
      }
      place = text.isEmpty() ? dd + " line " + (i + 1) : place;
      if (overflows(card, numbered)) {
        throw ZferryException.setup(
            dd
                + " line "
                + (i + 1)
                + " runs past column 72. End it with + and continue on the next line.");
      }
      boolean continued = columns.endsWith("+");
      text.append(columns, 0, columns.length() - (continued ? 1 : 0));
      if (!continued) {
        statements.add(of(text.toString(), place));
        text.setLength(0);
      }
    }
    if (!text.isEmpty()) {
      throw ZferryException.setup(place + " ends with +, but no line continues it.");
    }
    return statements;
  }

  /** Free-form lines, without the sequence numbers that an editor has put on every one of them. */
  static List<String> unnumbered(List<String> cards) {
    boolean numbered =
        cards.stream().allMatch(card -> SEQUENCE_NUMBER.matcher(margin(card)).matches());
    return cards.stream()
        .map(card -> (numbered ? card.substring(0, LAST_COLUMN) : card).stripTrailing())
        .toList();
  }

  private static String margin(String card) {
    return card.length() > LAST_COLUMN ? card.substring(LAST_COLUMN).stripTrailing() : "";
  }

  // A name cut at column 72 could be another table's name, so only a sequence number is ignored.
  private static boolean overflows(String card, boolean numbered) {
    String margin = margin(card);
    return !margin.isEmpty()
        && !(SEQUENCE_NUMBER.matcher(margin).matches()
            && (numbered || card.charAt(LAST_COLUMN - 1) == ' '));
  }

  private static Statement of(String text, String place) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      throw ZferryException.setup(place + " is not KEYWORD=value. A comment starts with *.");
    }
    return new Statement(
        form.group(1).toUpperCase(Locale.ROOT).replace('_', '-'),
        form.group(2).replaceFirst("^'([^']*)'$", "$1"),
        place);
  }

  ZferryException refusal(String reason) {
    return refusal(Message.plain(reason));
  }

  /**
   * An error that names the statement and its place. A key, or a password in a URL, is not shown.
   */
  ZferryException refusal(Message reason) {
    boolean mayBeKey = ReadOption.named(keyword).equals(Optional.of(ReadOption.MASK_KEY));
    return ZferryException.setup(
        "%s: %s=%s: %s",
        place, keyword, mayBeKey ? "..." : value.replaceFirst("[^/]*:[^/]*@", "...@"), reason);
  }
}
