package io.zferry.bqsh.check;

import io.zferry.zos.fetch.HostQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the in-stream data and the datasets of a member's DD statements. */
final class Jcl {
  private static final Pattern DD = Pattern.compile("//(?:[\\w$#@]+\\.)?([\\w$#@]+) +DD +(\\S+).*");
  private static final Pattern DATASET = Pattern.compile("DSN(?:AME)?=([^,\\s]+)");
  private static final Pattern DELIMITER = Pattern.compile("DLM='?(..)");

  /**
   * One DD statement.
   *
   * @param line its line, from 1
   * @param dataset the dataset's name, or an empty string
   * @param data its in-stream lines
   */
  record Definition(String name, int line, String dataset, String data) {}

  private Jcl() {}

  static boolean isJcl(String text) {
    return text.stripLeading().startsWith("//");
  }

  static List<Definition> definitions(String text) {
    List<String> cards =
        text.lines().map(card -> HostQuery.unnumbered(card).stripTrailing()).toList();
    List<Definition> found = new ArrayList<>();
    for (int at = 0; at < cards.size(); ) {
      Matcher dd = DD.matcher(cards.get(at++));
      if (!dd.matches()) {
        continue;
      }
      StringBuilder operands = new StringBuilder(dd.group(2));
      while (operands.charAt(operands.length() - 1) == ','
          && at < cards.size()
          && cards.get(at).startsWith("// ")) {
        operands.append(cards.get(at++).substring(2).strip().split(" ", 2)[0]);
      }
      int line = at;
      boolean starred = operands.charAt(0) == '*';
      if (starred || operands.indexOf("DATA") == 0 && operands.indexOf("DATACLAS") != 0) {
        String end = first(DELIMITER, operands, "/*");
        while (at < cards.size()
            && !cards.get(at).startsWith(end)
            && !(starred && cards.get(at).startsWith("//"))) {
          at++;
        }
      }
      found.add(
          new Definition(
              dd.group(1),
              line,
              first(DATASET, operands, ""),
              String.join("\n", cards.subList(line, at))));
    }
    return found;
  }

  private static String first(Pattern pattern, CharSequence text, String otherwise) {
    Matcher found = pattern.matcher(text);
    return found.find() ? found.group(1) : otherwise;
  }
}
