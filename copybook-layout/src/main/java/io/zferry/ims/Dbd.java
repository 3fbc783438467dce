package io.zferry.ims;

import io.zferry.error.ZferryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The segments of an IMS database, in hierarchic order, from the source of its DBD. */
public record Dbd(List<Segment> segments) {
  private static final int CONTINUATION = 71;
  private static final int MOST_SEGMENTS = 255;
  private static final Pattern STATEMENT = Pattern.compile("\\S*+\\s++(\\w++)\\s*+(\\S*+).*");

  /**
   * One type of segment.
   *
   * @param parent nothing for the root
   * @param bytes its length, or the greatest where it varies
   * @param keyStart the offset of its sequence field
   * @param keyBytes that field's length, or 0 where it has none
   */
  record Segment(String name, String parent, int bytes, int keyStart, int keyBytes) {}

  public static Dbd parse(String source, String text) {
    List<Segment> segments = new ArrayList<>();
    for (String statement : statements(text)) {
      Matcher parts = STATEMENT.matcher(statement);
      String operation = parts.matches() ? parts.group(1) : "";
      Operands operands = new Operands(source, operation, parts.matches() ? parts.group(2) : "");
      if (operation.equals("DBD")
          && operands.word("ACCESS").matches("P.*|LOGICAL|DEDB|MSDB|GSAM|INDEX")) {
        throw ZferryException.setup(
            "%s has ACCESS=%s. Only the unload of an HDAM, HIDAM, HISAM or SHISAM database can be read.",
            source, operands.word("ACCESS"));
      } else if (operation.equals("SEGM")) {
        segments.add(segment(operands, segments));
      } else if (operation.equals("FIELD")
          && !segments.isEmpty()
          && operands.text.matches(".*NAME=\\([^,()]*,SEQ[,)].*")) {
        Segment own = segments.remove(segments.size() - 1);
        segments.add(
            new Segment(
                own.name,
                own.parent,
                own.bytes,
                operands.number("START") - 1,
                operands.number("BYTES")));
      }
    }
    if (segments.isEmpty()) {
      throw ZferryException.setup("%s has no SEGM statement. Is it the source of a DBD?", source);
    }
    return new Dbd(segments);
  }

  private static Segment segment(Operands operands, List<Segment> earlier) {
    String name = operands.word("NAME");
    String parent = operands.word("PARENT").replaceFirst("^0$", "");
    if (!name.matches("[A-Z0-9$#@]{1,8}")
        || earlier.stream().anyMatch(other -> other.name.equals(name))
        || earlier.size() == MOST_SEGMENTS) {
      throw operands.error(
          "a name of its own, of up to 8 characters. A database has at most "
              + MOST_SEGMENTS
              + " segments");
    } else if (earlier.isEmpty()
        ? !parent.isEmpty()
        : earlier.stream().noneMatch(other -> other.name.equals(parent))) {
      throw operands.error(
          earlier.isEmpty() ? "PARENT=0, as the root" : "a PARENT that comes before it");
    } else if (operands.text.matches(".*(?:PARENT=\\(\\([^()]*\\),|SOURCE=).*")) {
      throw operands.error("physical data of its own. Logical children are not supported");
    }
    return new Segment(name, parent, operands.number("BYTES"), 0, 0);
  }

  /** Joins each statement's lines. After a comma and a space, the rest of a line is a remark. */
  private static List<String> statements(String text) {
    List<String> statements = new ArrayList<>();
    StringBuilder open = new StringBuilder();
    for (String line :
        text.replace("\uFEFF", "")
            .toUpperCase(Locale.ROOT)
            .lines()
            .filter(line -> !line.startsWith("*") && !line.isBlank())
            .toList()) {
      String own = line.substring(0, Math.min(line.length(), CONTINUATION));
      boolean continues =
          line.length() > CONTINUATION && line.charAt(CONTINUATION) != ' '
              || own.matches(".*,\\s*+\\S?");
      String part = open.isEmpty() ? own : own.stripLeading();
      open.append(continues ? part.replaceFirst(",\\s.*", ",").stripTrailing() : part);
      if (!continues) {
        statements.add(open.toString());
        open.setLength(0);
      }
    }
    return statements;
  }

  private record Operands(String source, String operation, String text) {
    /** An operand's value, or the first word of its list. */
    String word(String keyword) {
      Matcher found = Pattern.compile("(?:^|,)" + keyword + "=\\(*+([^,()]*+)").matcher(text);
      return found.find() ? found.group(1) : "";
    }

    int number(String keyword) {
      if (!word(keyword).matches("0*+[1-9]\\d{0,4}")) {
        throw error("a number for " + keyword);
      }
      return Integer.parseInt(word(keyword));
    }

    ZferryException error(String needed) {
      return ZferryException.setup("%s: %s %s needs %s.", source, operation, word("NAME"), needed);
    }
  }
}
