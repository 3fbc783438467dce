package io.zferry.pli;

import static java.util.Objects.requireNonNull;

import io.zferry.error.ZferryException;
import io.zferry.frontend.SourceText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a program or include file declares. A statement that cannot be read matters only if it
 * is used.
 */
final class Declarations {
  /** Words of DEFAULT and *PROCESS statements that change how data is stored. */
  private static final Set<String> OF_STORAGE =
      Set.of(
          "ALIGNED",
          "UNALIGNED",
          "UNAL",
          "VALUE",
          "FIXED",
          "FLOAT",
          "VARYING",
          "VAR",
          "IEEE",
          "NONNATIVE",
          "ASCII",
          "DFP",
          "UNSIGNED");

  private final List<Variable> variables = new ArrayList<>();
  private final Map<String, List<Variable>> byName = new HashMap<>();
  private final Map<String, ZferryException> unread = new LinkedHashMap<>();
  private @Nullable PliToken missing;
  private boolean isProgram;

  Declarations(SourceText source) {
    List<PliToken> tokens = PliLexer.tokens(source);
    int start = 0;
    for (int at = 0; at <= tokens.size(); at++) {
      if (at == tokens.size() || tokens.get(at).is(";")) {
        if (at > start) {
          read(new PliTokens(tokens.subList(start, at), tokens.get(at - 1)));
        }
        start = at + 1;
      }
    }
  }

  private void read(PliTokens in) {
    while (in.peek().kind() == PliToken.Kind.MISSING || in.peek(1).is(":")) {
      PliToken skipped = in.take();
      missing = missing == null && skipped.kind() == PliToken.Kind.MISSING ? skipped : missing;
      in.accept(":");
    }
    if (in.acceptAny("DCL", "DECLARE") || in.peek().isNumber()) {
      declare(in);
    } else if (in.acceptAny("PROC", "PROCEDURE", "PACKAGE")) {
      isProgram = true;
    } else if (in.acceptAny("DEFAULT", "DFT") || in.peek(1).is("PROCESS")) {
      while (in.hasNext()) {
        PliToken word = in.take();
        if (OF_STORAGE.contains(word.word())) {
          throw word.error(
              "the default "
                  + word.word()
                  + " changes how data is stored. Remove this statement, and write the attribute in the structure");
        }
      }
    }
  }

  private void declare(PliTokens in) {
    String first = in.peek(in.peek().isNumber() ? 1 : 0).word();
    boolean isStructure = in.peek().isNumber();
    try {
      for (Variable variable : DeclareParser.parse(in)) {
        variables.add(variable);
        byName.computeIfAbsent(variable.name.word(), name -> new ArrayList<>()).add(variable);
      }
    } catch (ZferryException wrong) {
      if (isStructure) {
        unread.putIfAbsent(first, wrong);
      }
    }
  }

  /** Whether it has procedures, so that most of its structures are no records. */
  boolean isProgram() {
    return isProgram;
  }

  /** The names of the structures, also of those that cannot be read. */
  List<String> structureNames() {
    return Stream.concat(
            variables.stream()
                .filter(each -> each.isStructure() && !each.isFiller())
                .map(each -> each.name.word()),
            unread.keySet().stream())
        .distinct()
        .toList();
  }

  /** The structures whose names, in capitals, are wanted. */
  List<Variable> structures(Predicate<String> isWanted) {
    unread.forEach(
        (name, wrong) -> {
          if (isWanted.test(name)) {
            throw wrong;
          }
        });
    return variables.stream()
        .filter(each -> each.isStructure() && isWanted.test(each.name.word()))
        .toList();
  }

  /** Refuses a source that may lack a declaration because a member was not found. */
  void requireComplete() {
    if (missing != null) {
      throw missing.unexpected("");
    }
  }

  /** The structure whose members a variable has: itself, or the one that LIKE names. */
  Variable shapeOf(Variable variable) {
    Variable shape = variable;
    for (int hops = 0; shape.has("LIKE"); hops++) {
      if (!shape.members.isEmpty() || hops == DeclareParser.DEEPEST) {
        throw shape.error(
            "a structure with LIKE has no members of its own, and cannot be like itself");
      }
      shape = find(shape, shape.find("LIKE").orElseThrow().arguments());
    }
    return shape;
  }

  private Variable find(Variable asker, List<PliToken> reference) {
    String first = reference.isEmpty() ? "" : reference.get(0).word();
    structures(first::equals);
    List<Variable> found =
        byName.containsKey(first) ? byName.get(first) : named(variables, first).toList();
    for (PliToken qualifier : reference.subList(Math.min(1, reference.size()), reference.size())) {
      found = found.stream().flatMap(outer -> named(outer.members, qualifier.word())).toList();
    }
    if (found.isEmpty()) {
      requireComplete();
    }
    if (found.size() != 1 || !found.get(0).isStructure()) {
      throw asker.error("LIKE must name exactly one structure that this source declares");
    }
    return found.get(0);
  }

  private static Stream<Variable> named(List<Variable> among, String name) {
    return among.stream()
        .flatMap(each -> each.name.is(name) ? Stream.of(each) : named(each.members, name));
  }

  /** A whole number, written out or named by a constant with VALUE. */
  OptionalInt integer(List<PliToken> tokens) {
    if (tokens.size() == 1 && byName.getOrDefault(tokens.get(0).word(), List.of()).size() == 1) {
      return requireNonNull(byName.get(tokens.get(0).word()))
          .get(0)
          .find("VALUE")
          .map(value -> literal(value.arguments()))
          .orElse(OptionalInt.empty());
    }
    return literal(tokens);
  }

  private static OptionalInt literal(List<PliToken> tokens) {
    String text = tokens.stream().map(PliToken::text).collect(Collectors.joining(" "));
    return text.matches("([-+] )?\\d{1,9}")
        ? OptionalInt.of(Integer.parseInt(text.replace(" ", "")))
        : OptionalInt.empty();
  }

  /** The same, where nothing else will do. */
  int require(Variable owner, List<PliToken> tokens) {
    return integer(tokens)
        .orElseThrow(
            () ->
                owner.error(
                    "each length, bound and precision must be a number, or a constant with VALUE"));
  }
}
