package io.zferry.copybook;

import io.zferry.error.ZferryException;
import io.zferry.layout.Limits;
import io.zferry.options.Assignment;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operands of a REPLACING phrase, a REPLACE statement or the {@code --replacing} options. */
record Replacing(List<Pair> pairs) {
  static final Replacing NONE = new Replacing(List.of());

  /** How much of a word must match. */
  enum Reach {
    WHOLE,
    LEADING,
    TRAILING,
    /** A tag such as {@code #TAG#}, anywhere in a word. */
    INSIDE
  }

  record Pair(Reach reach, List<CobolToken> old, List<CobolToken> replacement) {}

  Replacing {
    if (pairs.stream().mapToInt(pair -> pair.old.size()).sum() > Limits.REPLACED_WORDS) {
      throw ZferryException.setup(
          "REPLACING may look for at most " + Limits.REPLACED_WORDS + " words");
    }
  }

  static Replacing of(List<Assignment> options) {
    return new Replacing(options.stream().map(Replacing::pair).toList());
  }

  private static Pair pair(Assignment option) {
    List<CobolToken> old = lex(option.name());
    Reach reach = Reach.WHOLE;
    if (old.size() == 2 && (old.get(0).is("LEADING") || old.get(0).is("TRAILING"))) {
      reach = Reach.valueOf(old.remove(0).word());
    } else if (old.size() == 1 && old.get(0).word().length() > 1) {
      // No COBOL word starts or ends with a hyphen or a sign, so such text is part of one.
      String word = old.get(0).word();
      boolean openStart = !Character.isLetterOrDigit(word.charAt(0));
      boolean openEnd = !Character.isLetterOrDigit(word.charAt(word.length() - 1));
      if (openStart) {
        reach = openEnd ? Reach.INSIDE : Reach.TRAILING;
      } else if (openEnd) {
        reach = Reach.LEADING;
      }
    }
    return checked(
        reach, old, lex(option.value()), new SourcePosition("The option replacing", 1, 1));
  }

  private static List<CobolToken> lex(String text) {
    CobolLexer lexer = new CobolLexer("The option replacing " + text);
    lexer.line(1, text, 0, false);
    return lexer.finish();
  }

  /** Reads operands up to the statement's period. */
  static Replacing parse(CobolTokens in) {
    List<Pair> pairs = new ArrayList<>();
    do {
      SourcePosition place = in.peek().place();
      Reach reach =
          in.accept("LEADING")
              ? Reach.LEADING
              : in.accept("TRAILING") ? Reach.TRAILING : Reach.WHOLE;
      List<CobolToken> old = operand(in);
      if (!in.accept("BY")) {
        throw in.expected("BY");
      }
      pairs.add(checked(reach, old, operand(in), place));
    } while (!in.peek().endsEntry());
    return new Replacing(pairs);
  }

  private static Pair checked(
      Reach reach, List<CobolToken> old, List<CobolToken> replacement, SourcePosition place) {
    if (old.isEmpty()) {
      throw place.error("there is no text to replace");
    }
    if (reach != Reach.WHOLE && old.size() > 1) {
      // A tag's colons end its words, so it matches inside a name as it is.
      return new Pair(Reach.WHOLE, old, replacement);
    }
    if (reach != Reach.WHOLE && replacement.size() > 1) {
      throw place.error("part of a word can be replaced only by one word or by nothing");
    }
    return new Pair(reach, old, replacement);
  }

  private static List<CobolToken> operand(CobolTokens in) {
    List<CobolToken> words = new ArrayList<>();
    if (in.acceptKind(CobolToken.Kind.DELIMITER)) {
      while (!in.acceptKind(CobolToken.Kind.DELIMITER)) {
        if (!in.hasNext()) {
          throw in.expected("== to close the pseudo-text");
        }
        words.add(in.take());
      }
    } else if (in.peek().endsEntry()) {
      throw in.expected("a word, a literal or ==pseudo-text==");
    } else {
      do {
        words.add(in.take());
      } while (in.peek().glued() && in.peek().kind() == CobolToken.Kind.WORD);
    }
    return words;
  }

  /** Carries out the REPLACE statements. Each holds until the next. */
  static List<CobolToken> statements(List<CobolToken> tokens) {
    CobolTokens in = new CobolTokens(tokens);
    List<CobolToken> done = new ArrayList<>();
    List<CobolToken> pending = new ArrayList<>();
    Replacing active = NONE;
    while (in.hasNext()) {
      CobolToken operand = in.peek(1);
      if (in.atWhole("REPLACE")
          && (operand.kind() == CobolToken.Kind.DELIMITER
              || Set.of("OFF", "LEADING", "TRAILING").contains(operand.word()))) {
        done.addAll(active.apply(pending));
        CobolToken.checkCount(done.size(), in.take().place());
        pending.clear();
        active = in.accept("OFF") ? NONE : parse(in);
        in.acceptKind(CobolToken.Kind.PERIOD);
      } else {
        pending.add(in.take());
      }
    }
    done.addAll(active.apply(pending));
    return done;
  }

  /** Compares from left to right, tries the operands in order, and never rereads new text. */
  List<CobolToken> apply(List<CobolToken> tokens) {
    if (pairs.isEmpty()) {
      return tokens;
    }
    List<CobolToken> out = new ArrayList<>();
    boolean spaced = false;
    for (int at = 0; at < tokens.size(); ) {
      CobolToken first = tokens.get(at);
      List<CobolToken> words = List.of(first);
      int matched = 1;
      for (Pair pair : pairs) {
        List<CobolToken> found =
            pair.reach == Reach.WHOLE ? whole(pair, tokens, at) : part(pair, first);
        if (found != null) {
          words = found;
          matched = pair.old.size();
          break;
        }
      }
      spaced |= !first.glued();
      for (int index = 0; index < words.size(); index++) {
        CobolToken word = words.get(index);
        out.add(
            new CobolToken(
                word.kind(),
                word.text(),
                first.place(),
                index == 0 ? !spaced : word.glued(),
                word.opening()));
      }
      spaced &= words.isEmpty();
      CobolToken.checkCount(out.size(), first.place());
      at += matched;
    }
    return out;
  }

  private static @Nullable List<CobolToken> whole(Pair pair, List<CobolToken> tokens, int at) {
    if (at + pair.old.size() > tokens.size()) {
      return null;
    }
    for (int index = 0; index < pair.old.size(); index++) {
      CobolToken wanted = pair.old.get(index);
      CobolToken found = tokens.get(at + index);
      boolean same =
          wanted.kind() == CobolToken.Kind.WORD
              ? found.is(wanted.text())
              : found.kind() == wanted.kind() && found.text().equals(wanted.text());
      if (!same) {
        return null;
      }
    }
    return pair.replacement;
  }

  private static @Nullable List<CobolToken> part(Pair pair, CobolToken token) {
    String old = pair.old.get(0).text();
    String text = token.text();
    int last = pair.reach == Reach.LEADING ? 0 : text.length() - old.length();
    for (int at = pair.reach == Reach.TRAILING ? last : 0; at <= last; at++) {
      if (token.kind() == CobolToken.Kind.WORD
          && text.regionMatches(true, at, old, 0, old.length())) {
        String replacement = pair.replacement.isEmpty() ? "" : pair.replacement.get(0).text();
        String word = text.substring(0, at) + replacement + text.substring(at + old.length());
        return word.isEmpty() ? List.of() : List.of(token.withText(word));
      }
    }
    return null;
  }
}
