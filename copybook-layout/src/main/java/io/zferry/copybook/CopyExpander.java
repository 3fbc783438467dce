package io.zferry.copybook;

import io.zferry.layout.Limits;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads a copybook and the members that it copies, each in its own source format. */
final class CopyExpander {
  /** The members of CICS that have 01 levels of their own, and are seldom in a site's library. */
  private static final Set<String> OF_CICS = Set.of("DFHAID", "DFHBMSCA", "DFHEIBLK");

  private final Function<String, Optional<String>> library;
  private final Replacing optionReplacing;
  private final Pictures pictures;
  private final Map<String, String> members = new HashMap<>();
  private final Deque<Directives.Copy> open = new ArrayDeque<>();
  private final boolean isProgram;
  private long characters;
  private long words;

  /**
   * Each member is asked of {@code library} once. Most of a program is no part of the record, so it
   * may have gaps and mistakes.
   */
  CopyExpander(ReadOptions options, Function<String, Optional<String>> library, boolean isProgram) {
    this.isProgram = isProgram;
    this.library = library;
    optionReplacing = Replacing.of(options.all(ReadOption.REPLACING));
    pictures = new Pictures(options);
  }

  List<Entry> entries(String name, String text) {
    return parse(expand(name, text));
  }

  private List<CobolToken> expand(String name, String text) {
    characters += text.length();
    SourceLine.checkSize(name, characters);
    List<CobolToken> tokens =
        SourceFormatDetector.tokens(
            name, text, reading -> parse(Directives.resolve(reading, copy -> List.of())));
    return Directives.resolve(count(tokens), this::copy);
  }

  /** Parses text as the COPY statements that are open leave it. */
  private List<Entry> parse(List<CobolToken> tokens) {
    List<CobolToken> replaced = tokens;
    for (Directives.Copy copy : open) {
      replaced = copy.replacing().apply(replaced);
    }
    return EntryParser.parse(
        Replacing.statements(optionReplacing.apply(replaced)), pictures, isProgram);
  }

  private List<CobolToken> copy(Directives.Copy copy) {
    String name = copy.member();
    if (open.stream().anyMatch(outer -> outer.member().equals(name))) {
      throw copy.place().error("the member " + name + " copies itself");
    }
    if (open.size() == Limits.COPY_DEPTH) {
      throw copy.place().error("COPY may be nested at most " + Limits.COPY_DEPTH + " deep");
    }
    String text = members.computeIfAbsent(name, member -> library.apply(member).orElse(null));
    if (text == null) {
      CobolToken gap = new CobolToken(CobolToken.Kind.MISSING, name, copy.place(), false);
      if (!isProgram) {
        throw gap.missingMember();
      }
      return OF_CICS.contains(name.toUpperCase(Locale.ROOT)) ? List.of() : List.of(gap);
    }
    open.push(copy);
    List<CobolToken> tokens = expand(name, text);
    open.pop();
    return copy.replacing().pairs().isEmpty() ? tokens : count(copy.replacing().apply(tokens));
  }

  private List<CobolToken> count(List<CobolToken> tokens) {
    words += tokens.size();
    if (!tokens.isEmpty()) {
      CobolToken.checkCount(words, tokens.get(0).place());
    }
    return tokens;
  }
}
