package io.zferry.pli;

import static java.util.Map.entry;

import io.zferry.pli.Variable.Attribute;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads one DECLARE statement into its variables. */
final class DeclareParser {
  /** The deepest that Enterprise PL/I nests a structure. Factoring has the same limit here. */
  static final int DEEPEST = 63;

  private static final Map<String, String> LONG_FORMS =
      Map.ofEntries(
          entry("CHARACTER", "CHAR"),
          entry("PICTURE", "PIC"),
          entry("DECIMAL", "DEC"),
          entry("BINARY", "BIN"),
          entry("VAR", "VARYING"),
          entry("VARZ", "VARYINGZ"),
          entry("UNAL", "UNALIGNED"),
          entry("G", "GRAPHIC"),
          entry("WCHAR", "WIDECHAR"),
          entry("PTR", "POINTER"),
          entry("DIMENSION", "DIM"),
          entry("CELL", "UNION"),
          entry("PRECISION", "PREC"),
          entry("UNS", "UNSIGNED"));

  private final PliTokens in;

  private DeclareParser(PliTokens in) {
    this.in = in;
  }

  /** The variables of level 1. Members that come before any belong to a nameless one. */
  static List<Variable> parse(PliTokens in) {
    List<Variable> roots = new ArrayList<>();
    Deque<Variable> open = new ArrayDeque<>();
    List<Variable> declared = new DeclareParser(in).list(0, 0);
    if (in.hasNext()) {
      throw in.peek().unexpected("a comma or a semicolon");
    }
    for (Variable variable : declared) {
      if (variable.level <= 1) {
        open.clear();
        roots.add(variable);
      } else {
        if (open.isEmpty()) {
          open.push(
              new Variable(
                  new PliToken(
                      PliToken.Kind.SIGN, "*", variable.name.source(), variable.name.line(), ""),
                  1,
                  List.of()));
          roots.add(open.element());
        }
        while (open.element().level >= variable.level) {
          open.pop();
        }
        open.element().members.add(variable);
      }
      open.push(variable);
      if (open.size() > DEEPEST) {
        throw variable.error("a structure may be nested at most " + DEEPEST + " deep");
      }
    }
    return roots;
  }

  private List<Variable> list(int level, int depth) {
    List<Variable> variables = new ArrayList<>();
    do {
      variables.addAll(item(level, depth));
      // An include file may end with the comma before its program's next member.
    } while (in.accept(",") && in.hasNext());
    return variables;
  }

  private List<Variable> item(int outerLevel, int depth) {
    int level =
        in.peek().isNumber() && in.peek().text().length() <= 3
            ? Integer.parseInt(in.take().text())
            : outerLevel;
    List<Variable> named;
    if (depth > DEEPEST) {
      throw in.peek().error("parentheses may be nested at most " + DEEPEST + " deep");
    } else if (in.accept("(")) {
      named = list(level, depth + 1);
      in.require(")");
    } else if (in.peek().isName() || in.peek().is("*")) {
      named = List.of(new Variable(in.take(), level, List.of()));
    } else {
      throw in.peek().unexpected("a name");
    }
    List<Attribute> factored = attributes();
    return named.stream()
        .map(
            own ->
                new Variable(
                    own.name,
                    own.level,
                    Stream.concat(own.attributes.stream(), factored.stream()).toList()))
        .toList();
  }

  private List<Attribute> attributes() {
    List<Attribute> attributes = new ArrayList<>();
    if (in.peek().is("(")) {
      attributes.add(new Attribute(in.peek(), "DIM", in.parenthesized()));
    }
    while (in.hasNext() && !in.peek().is(",") && !in.peek().is(")")) {
      if (!in.peek().isName()) {
        throw in.peek()
            .unexpected(in.peek().isNumber() ? "a comma before the next level" : "an attribute");
      } else if (attributes.size() == DEEPEST) {
        throw in.peek().error("a name may have at most " + DEEPEST + " attributes");
      }
      PliToken keyword = in.take();
      String word = LONG_FORMS.getOrDefault(keyword.word(), keyword.word());
      attributes.add(new Attribute(keyword, word, arguments(word)));
    }
    return attributes;
  }

  private List<PliToken> arguments(String word) {
    if (word.equals("PIC")) {
      if (in.peek().kind() != PliToken.Kind.STRING) {
        throw in.peek().unexpected("a picture in quotes");
      }
      return List.of(in.take());
    } else if (!Set.of("LIKE", "DEFINED", "DEF", "TYPE").contains(word) || in.peek().is("(")) {
      return in.parenthesized();
    }
    List<PliToken> reference = new ArrayList<>();
    do {
      reference.add(in.take());
      in.parenthesized();
    } while (in.accept("."));
    return reference;
  }
}
