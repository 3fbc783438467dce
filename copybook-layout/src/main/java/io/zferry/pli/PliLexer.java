package io.zferry.pli;

import io.zferry.error.ZferryException;
import io.zferry.frontend.SourceText;
import io.zferry.layout.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Cuts a file into tokens, and puts each included member in its place. */
final class PliLexer {
  private static final int TEXT_END = 72;
  private static final int LONGEST_COMMENT = 500;
  private static final Pattern SEQUENCE = Pattern.compile("[\\w#@$]{0,4}\\d{4,8}");

  /** Column 1 may tell a printer to skip lines. A 1 there may also be a level number. */
  private static final Pattern CARRIAGE =
      Pattern.compile("(?i)^(?:[-+0]|1(?= *+(?:DCL|DECLARE|/\\*|%|$)| ++\\d))");

  private static final Pattern TOKEN =
      Pattern.compile(
          "[\\s\\p{Z}\\p{C}]++|(?<comment>/\\*(?s:.*?)(?<close>\\*/|\\z)|//[^\n]*+)|'(?<single>[^']*+)'|\"(?<double>[^\"]*+)\"|(?<word>[\\p{L}\\p{N}_$#@]++)|(?s:.)");
  private static final Set<String> LISTING =
      Set.of("PAGE", "SKIP", "PRINT", "NOPRINT", "PUSH", "POP", "NOTE");

  private final String first;
  private final Function<String, Optional<String>> library;
  private final Map<String, Optional<String>> members = new HashMap<>();
  private final List<PliToken> tokens = new ArrayList<>();
  private long characters;

  private PliLexer(SourceText source) {
    first = source.name();
    library = source.members();
  }

  static List<PliToken> tokens(SourceText source) {
    PliLexer lexer = new PliLexer(source);
    lexer.expand(source.name(), source.text(), 0);
    return lexer.tokens;
  }

  private void expand(String name, String text, int depth) {
    characters += text.length() + 1;
    if (characters > Limits.COPYBOOK_CHARACTERS) {
      throw ZferryException.setup(
          "%s: with its members, it may have at most %d characters",
          first, Limits.COPYBOOK_CHARACTERS);
    }
    List<PliToken> own = cut(name, withinMargins(text));
    PliTokens in = new PliTokens(own, new PliToken(PliToken.Kind.END, "", name, 1, ""));
    while (in.hasNext()) {
      PliToken token = in.take();
      if (token.is("%") && !in.peek().is("PROCESS")) {
        directive(in, depth);
      } else {
        tokens.add(token);
      }
      requireFew(first, tokens);
    }
  }

  private static void requireFew(String name, List<PliToken> tokens) {
    if (tokens.size() > Limits.COPYBOOK_WORDS) {
      throw ZferryException.setup(
          "%s: with its members, it may have at most %d words", name, Limits.COPYBOOK_WORDS);
    }
  }

  private void directive(PliTokens in, int depth) {
    PliToken verb = in.take();
    if (LISTING.contains(verb.word())) {
      in.parenthesized();
    } else if (verb.is("INCLUDE")) {
      do {
        PliToken named = in.take();
        List<PliToken> inLibrary = in.parenthesized();
        include(inLibrary.size() == 1 ? inLibrary.get(0) : named, depth);
      } while (in.accept(","));
    } else {
      throw verb.error(
          "%"
              + verb.text()
              + " needs the macro preprocessor. Give the source as the preprocessor leaves it");
    }
    in.require(";");
  }

  private void include(PliToken member, int depth) {
    if (!member.text().matches("[\\w$#@][-\\w$#@]*+(\\.\\w+)?")) {
      throw member.unexpected("the name of a member");
    } else if (depth == Limits.COPY_DEPTH) {
      throw member.error(
          "%INCLUDE may be nested at most "
              + Limits.COPY_DEPTH
              + " deep. Does "
              + member.text()
              + " include itself?");
    }
    members
        .computeIfAbsent(member.text(), library)
        .ifPresentOrElse(
            text -> expand(member.text(), text, depth + 1),
            () ->
                tokens.add(
                    new PliToken(
                        PliToken.Kind.MISSING, member.text(), member.source(), member.line(), "")));
  }

  /** The text without carriage control and sequence numbers. */
  private static String withinMargins(String text) {
    List<String> lines =
        text.replace("\uFEFF", "")
            .replace('\u0085', '\n')
            .lines()
            .map(String::stripTrailing)
            .toList();
    return lines.stream()
        .map(
            line ->
                line.length() > TEXT_END
                        && SEQUENCE.matcher(line.substring(TEXT_END).strip()).matches()
                    ? line.substring(0, TEXT_END)
                    : line)
        .map(line -> CARRIAGE.matcher(line).replaceFirst(" "))
        .collect(Collectors.joining("\n"));
  }

  private static List<PliToken> cut(String source, String text) {
    List<PliToken> found = new ArrayList<>();
    Map<Integer, String> comments = new HashMap<>();
    String above = "";
    int line = 1;
    for (Matcher next = TOKEN.matcher(text);
        next.find();
        line += (int) next.group().chars().filter(c -> c == '\n').count()) {
      boolean lineHasText = !found.isEmpty() && found.get(found.size() - 1).line() == line;
      if (next.group("comment") != null) {
        if ("".equals(next.group("close"))) {
          throw ZferryException.setup("%s, line %d: this comment has no end", source, line);
        }
        String said =
            next.group()
                .substring(0, Math.min(next.group().length(), LONGEST_COMMENT))
                .replaceAll("[-=*/]{2,}|\\s", " ");
        above = lineHasText ? above : join(above, said);
        comments.merge(line, lineHasText ? said : "", PliLexer::join);
      } else if (!next.group().matches("[\\s\\p{Z}\\p{C}]++")) {
        comments.merge(line, above, PliLexer::join);
        above = "";
        found.add(token(next, source, line));
        requireFew(source, found);
      }
    }
    found.replaceAll(
        token ->
            new PliToken(
                token.kind(),
                token.text(),
                source,
                token.line(),
                comments.getOrDefault(token.line(), "")));
    return found;
  }

  private static String join(String earlier, String later) {
    return later.isEmpty() || earlier.length() > LONGEST_COMMENT
        ? earlier
        : (earlier + " " + later).strip().replaceAll(" +", " ");
  }

  private static PliToken token(Matcher found, String source, int line) {
    String string = found.group("single") != null ? found.group("single") : found.group("double");
    PliToken.Kind kind =
        string != null
            ? PliToken.Kind.STRING
            : found.group("word") != null ? PliToken.Kind.WORD : PliToken.Kind.SIGN;
    PliToken token = new PliToken(kind, string != null ? string : found.group(), source, line, "");
    if (string == null && token.text().length() > Limits.NAME_CHARACTERS) {
      throw token.error("a word may have at most " + Limits.NAME_CHARACTERS + " characters");
    }
    return token;
  }
}
