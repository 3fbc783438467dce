package io.zferry.copybook;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The comments of one file, by the line of program text that each stands above or beside. */
final class Comments {
  private static final int LONGEST = 500;
  private static final Pattern FRAME = Pattern.compile("^[-*=+#_/> ]+|[-*=+#_/ ]++$");

  /** An entry or a clause that was switched off, which says nothing of the next item. */
  private static final Pattern CODE =
      Pattern.compile(
          "(?i)\\d\\d? +[\\w:-]+ *(\\.|(PIC|VALUE|REDEFINES|OCCURS|COMP|USAGE).*)|(PIC|PICTURE|COPY) .*");

  private final Map<Integer, List<String>> byLine = new HashMap<>();
  private final List<String> waiting = new ArrayList<>();

  /** Takes a comment for the next line of program text. */
  void add(String comment) {
    String text =
        FRAME
            .matcher(comment.substring(0, Math.min(comment.length(), LONGEST)))
            .replaceAll("")
            .replaceAll(" +", " ");
    if (CODE.matcher(text).matches()) {
      waiting.clear();
    } else if (text.chars().anyMatch(Character::isLetter)) {
      waiting.add(text);
    }
  }

  /** Gives the comments so far to a line. */
  void giveTo(int line) {
    if (!waiting.isEmpty()) {
      byLine.computeIfAbsent(line, key -> new ArrayList<>()).addAll(waiting);
      waiting.clear();
    }
  }

  /** The comments of the lines of some tokens. */
  static String of(List<CobolToken> tokens) {
    Set<String> found = new LinkedHashSet<>();
    for (CobolToken token : tokens) {
      found.addAll(token.place().comments().byLine.getOrDefault(token.place().line(), List.of()));
    }
    String text = String.join(" ", found);
    return text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
  }
}
