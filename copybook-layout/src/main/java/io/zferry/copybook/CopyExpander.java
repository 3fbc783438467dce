package io.zferry.copybook;

import io.zferry.error.Message;
import io.zferry.layout.Limits;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads a copybook and the members that it copies, each in its own source format. */
final class CopyExpander {
  private final Function<String, Optional<String>> library;
  private final Replacing optionReplacing;
  private final Pictures pictures;
  private final Map<String, String> members = new HashMap<>();
  private final Deque<Directives.Copy> open = new ArrayDeque<>();
  private long characters;
  private long words;

  /** Each member is asked of {@code library} once. */
  CopyExpander(ReadOptions options, Function<String, Optional<String>> library) {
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
    return EntryParser.parse(Replacing.statements(optionReplacing.apply(replaced)), pictures);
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
      throw copy.place()
          .error(
              Message.of(
                  "COPY %s: there is no such member. Put it beside the copybook, or name its folder with %s",
                  name, ReadOption.COPY_PATH));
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
