package io.zferry.copybook;

import io.zferry.error.Message;
import io.zferry.layout.Storage.Sign;
import io.zferry.options.ReadOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the clauses of one entry, in any order. Even those that shape nothing are read strictly, so
 * that a lost period cannot swallow the next entry.
 */
final class Clauses {
  private static final int MOST_DIGITS = 9;
  private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d.,]+(E[-+]?\\d+)?");
  private static final Pattern FOREIGN_USAGE =
      Pattern.compile("COMP(UTATIONAL)?-[06NX]|(BINARY|FLOAT|SIGNED|UNSIGNED)-.*");
  private static final Set<String> TABLE_PHRASES =
      Set.of("ASCENDING", "DESCENDING", "INDEXED", "DEPENDING");
  private static final Set<String> VALUE_WORDS =
      Set.of(
          ("ZERO ZEROS ZEROES SPACE SPACES HIGH-VALUE HIGH-VALUES LOW-VALUE LOW-VALUES QUOTE QUOTES"
                  + " NULL NULLS ALL THRU THROUGH WHEN SET TO FALSE IS &")
              .split(" "));

  private final CobolTokens in;
  private final Entry entry;
  private final Pictures pictures;

  Clauses(CobolTokens in, Entry entry, Pictures pictures) {
    this.in = in;
    this.entry = entry;
    this.pictures = pictures;
  }

  void read() {
    while (!in.peek().endsEntry()) {
      if (entry.level == 66 || entry.level > Entry.STANDALONE) {
        shapelessClause();
      } else {
        clause();
      }
    }
    in.take();
  }

  private void shapelessClause() {
    if (entry.level == 66 && in.acceptAny("RENAMES", "THRU", "THROUGH")) {
      qualifiedName();
    } else if (in.acceptAny("VALUE", "VALUES")) {
      value();
      while (isValue(in.peek())) {
        in.take();
      }
    } else {
      throw unexpected(in.take());
    }
  }

  private void clause() {
    CobolToken token = in.take();
    switch (token.word()) {
      case "PIC", "PICTURE" -> entry.picture = once(entry.picture, picture(), token);
      case "USAGE", "GROUP-USAGE" -> {
        in.accept("IS");
        usage(in.take());
      }
      case "SIGN" -> {
        in.accept("IS");
        sign(in.take());
      }
      case "LEADING", "TRAILING" -> sign(token);
      case "OCCURS" -> entry.occurs = once(entry.occurs, occurs(), token);
      case "ASCENDING", "DESCENDING", "INDEXED", "DEPENDING" -> tablePhrase(token);
      case "REDEFINES" -> entry.redefines = once(entry.redefines, qualifiedName().get(0), token);
      case "VALUE", "VALUES" -> value();
      case "SYNC", "SYNCHRONIZED" -> {
        entry.synchronizes = true;
        in.acceptAny("LEFT", "RIGHT");
      }
      case "BLANK" -> {
        in.accept("WHEN");
        require("ZERO", "ZEROS", "ZEROES");
        entry.blankWhenZero = true;
      }
      case "JUST", "JUSTIFIED" -> in.accept("RIGHT");
      case "BYTE-LENGTH" -> {
        in.accept("IS");
        entry.byteLength = integer();
      }
      case "DATE" -> {
        require("FORMAT");
        in.accept("IS");
        name();
      }
      case "DYNAMIC" -> throw error(token, "a DYNAMIC LENGTH item cannot be part of a record");
      case "IS", "EXTERNAL", "GLOBAL", "VOLATILE" -> {}
      default -> usage(token);
    }
  }

  private <T> T once(@Nullable T earlier, T value, CobolToken clause) {
    if (earlier != null && !earlier.equals(value)) {
      throw error(clause, Message.of("%s contradicts an earlier clause", clause.shown()));
    }
    return value;
  }

  private Picture picture() {
    in.accept("IS");
    if (in.peek().kind() != CobolToken.Kind.WORD) {
      throw expected("a picture");
    }
    CobolToken token = in.take();
    // People type X (10) and X( 10 ), which can mean only one thing.
    while (in.peek().word().startsWith("(")
        || in.peek().word().startsWith(")")
        || (token.text().endsWith("(") && in.peek().kind() == CobolToken.Kind.WORD)) {
      token = token.withText(token.text() + in.take().text());
    }
    try {
      return pictures.parse(token.text());
    } catch (Pictures.Invalid wrong) {
      throw error(token, Message.of("the picture %s %s", token.shown(), wrong.problem));
    }
  }

  private void sqlType(CobolToken first) {
    require("TYPE");
    in.accept("IS");
    StringJoiner words = new StringJoiner(" ");
    while (in.peek().kind() == CobolToken.Kind.WORD
        && !in.peek().is("OCCURS")
        && !in.peek().is("REDEFINES")) {
      words.add(in.take().word());
    }
    entry.sqlType = SqlType.of(words.toString(), problem -> error(first, problem));
  }

  private void usage(CobolToken token) {
    if (token.is("SQL")) {
      sqlType(token);
      return;
    }
    CobolUsage usage = CobolUsage.named(token.word());
    if (usage == null) {
      throw unexpected(token);
    }
    entry.usage = once(entry.usage, usage, token);
    if (usage == CobolUsage.OBJECT_REFERENCE) {
      require("REFERENCE");
      if (atName()) {
        in.take();
      }
    }
    in.accept("NATIVE");
  }

  private void sign(CobolToken side) {
    if (!side.is("LEADING") && !side.is("TRAILING")) {
      throw error(side, Message.of("expected LEADING or TRAILING, but found %s", side.shown()));
    }
    boolean separate = in.accept("SEPARATE");
    in.accept("CHARACTER");
    entry.sign = once(entry.sign, Sign.valueOf(side.word() + (separate ? "_SEPARATE" : "")), side);
  }

  private Entry.Occurs occurs() {
    CobolToken first = in.peek();
    int max = bound();
    int min = in.accept("TO") ? max : -1;
    max = min < 0 ? max : bound();
    in.accept("TIMES");
    if (max < Math.max(1, min)) {
      throw error(
          first,
          "the maximum number of occurrences must be at least 1, and not less than the minimum");
    }
    return new Entry.Occurs(min, max, List.of());
  }

  private int bound() {
    if (in.peek().is("UNBOUNDED")) {
      throw error(
          in.peek(),
          Message.of(
              "an UNBOUNDED table needs a maximum. Set one, as in %s",
              ReadOption.REPLACING.with("UNBOUNDED=500")));
    }
    return integer();
  }

  private void tablePhrase(CobolToken phrase) {
    Entry.Occurs occurs = entry.occurs;
    if (occurs == null) {
      throw error(phrase, Message.of("%s needs an OCCURS clause before it", phrase.shown()));
    }
    if (phrase.is("DEPENDING")) {
      in.accept("ON");
      entry.occurs = new Entry.Occurs(occurs.min(), occurs.max(), qualifiedName());
      return;
    }
    in.acceptAny("KEY", "BY");
    in.acceptAny("IS", "ARE");
    do {
      name();
    } while (atName());
  }

  private void value() {
    in.acceptAny("IS", "ARE");
    do {
      in.accept("ALL");
      if (!isValue(in.peek()) && !atName()) {
        throw expected("a value");
      }
      in.take();
    } while (in.accept("&"));
  }

  private static boolean isValue(CobolToken token) {
    return token.kind() == CobolToken.Kind.LITERAL
        || VALUE_WORDS.contains(token.word())
        || NUMBER.matcher(token.word()).matches();
  }

  private boolean atName() {
    String word = in.peek().word();
    return EntryParser.isName(in.peek())
        && !EntryParser.startsClause(word)
        && !TABLE_PHRASES.contains(word)
        && !FOREIGN_USAGE.matcher(word).matches();
  }

  private List<String> qualifiedName() {
    List<String> names = new ArrayList<>();
    do {
      names.add(name());
    } while (in.acceptAny("OF", "IN"));
    return names;
  }

  private String name() {
    if (!EntryParser.isName(in.peek())) {
      throw expected("a name");
    }
    return in.take().text();
  }

  private int integer() {
    if (!in.peek().isInteger() || in.peek().text().length() > MOST_DIGITS) {
      throw expected("a whole number of up to " + MOST_DIGITS + " digits");
    }
    return Integer.parseInt(in.take().text());
  }

  private void require(String... words) {
    if (!in.acceptAny(words)) {
      throw expected(words[0]);
    }
  }

  private SourceError unexpected(CobolToken token) {
    if (FOREIGN_USAGE.matcher(token.word()).matches()) {
      return error(
          token, token.shown() + " is another compiler's usage, which z/OS does not support");
    }
    String hint = token.isInteger() ? ". Is the period before it missing?" : "";
    return error(
        token, Message.of("expected a clause or a period, but found %s%s", token.shown(), hint));
  }

  private SourceError expected(String what) {
    return error(in.peek(), Message.of("expected %s, but found %s", what, in.peek().shown()));
  }

  private SourceError error(CobolToken token, String problem) {
    return error(token, Message.plain(problem));
  }

  private SourceError error(CobolToken token, Message problem) {
    return token.place().error(Message.of("%s: %s", entry.name, problem));
  }
}
