package io.zferry.copybook;

import io.zferry.layout.ConditionName;
import io.zferry.layout.ConditionName.Kind;
import io.zferry.layout.ConditionName.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the values of a level 88 entry, whose syntax has been checked. */
final class ConditionValues {
  private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+[.,]?\\d*|[.,]\\d+)");
  private static final Pattern BYTES = Pattern.compile("(\\p{XDigit}{2})++");

  private ConditionValues() {}

  /** {@code tokens} are those after the name. */
  static ConditionName read(String name, List<CobolToken> tokens) {
    CobolTokens in = new CobolTokens(tokens);
    List<ConditionName.Range> ranges = new ArrayList<>();
    // What follows WHEN or FALSE is the value that makes the condition false.
    while (!in.peek().endsEntry() && !in.acceptAny("WHEN", "FALSE")) {
      if (!in.acceptAny("VALUE", "VALUES", "IS", "ARE")) {
        Literal from = literal(in);
        ranges.add(
            new ConditionName.Range(from, in.acceptAny("THRU", "THROUGH") ? literal(in) : from));
      }
    }
    return new ConditionName(name, ranges);
  }

  private static Literal literal(CobolTokens in) {
    boolean all = in.accept("ALL");
    CobolToken token = in.take();
    if (token.kind() == CobolToken.Kind.LITERAL) {
      return quoted(token, all);
    }
    return switch (token.word()) {
      case "ZERO", "ZEROS", "ZEROES" -> new Literal(Kind.ZERO, "0");
      case "SPACE", "SPACES" -> new Literal(Kind.ALL, " ");
      case "QUOTE", "QUOTES" -> new Literal(Kind.ALL, "\"");
      case "LOW-VALUE", "LOW-VALUES", "NULL", "NULLS" -> new Literal(Kind.ALL_HEX, "00");
      case "HIGH-VALUE", "HIGH-VALUES" -> new Literal(Kind.ALL_HEX, "FF");
      default ->
          NUMBER.matcher(token.text()).matches()
              ? new Literal(Kind.NUMBER, token.text().replace(',', '.'))
              : new Literal(Kind.UNKNOWN, token.text());
    };
  }

  private static Literal quoted(CobolToken token, boolean all) {
    int last = token.opening().length() - 1;
    String quote = token.opening().substring(last);
    return switch (token.opening().substring(0, last)) {
      case "", "N", "U" ->
          new Literal(all ? Kind.ALL : Kind.TEXT, token.text().replace(quote + quote, quote));
      case "X", "NX", "UX" ->
          new Literal(
              !BYTES.matcher(token.text()).matches() ? Kind.UNKNOWN : all ? Kind.ALL_HEX : Kind.HEX,
              token.text());
      default -> new Literal(Kind.UNKNOWN, token.text());
    };
  }
}
