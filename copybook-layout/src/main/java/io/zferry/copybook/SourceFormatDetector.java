package io.zferry.copybook;

import static java.util.Objects.requireNonNull;

import io.zferry.copybook.SourceFormat.Left;
import io.zferry.copybook.SourceFormat.Right;
import io.zferry.error.ZferryException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the format of one file by reading it in each way that it could be meant. A wrong way nearly
 * always breaks the syntax. Where two likely ways both hold and differ, neither is taken.
 */
final class SourceFormatDetector {
  /** Reads tokens, or throws a {@link SourceError}. */
  interface Parser {
    List<Entry> entries(List<CobolToken> tokens);
  }

  private record Reading(List<CobolToken> tokens, List<Entry> entries) {}

  private final String source;
  private final Parser parser;
  private List<SourceLine> lines;
  private @Nullable SourceError furthest;

  private SourceFormatDetector(String source, String text, Parser parser) {
    this.source = source;
    this.parser = parser;
    lines = SourceLine.split(source, text);
  }

  /** The tokens of the reading that {@code parser} accepts. */
  static List<CobolToken> tokens(String source, String text, Parser parser) {
    SourceFormatDetector choice = new SourceFormatDetector(source, text, parser);
    return choice
        .unbroken()
        .or(choice::any)
        .filter(reading -> !reading.tokens.isEmpty() || choice.furthest == null)
        .orElseThrow(() -> requireNonNull(choice.furthest))
        .tokens;
  }

  /** A file with no line ends is one long line, or cards that a transfer ran together. */
  private Optional<Reading> unbroken() {
    int secondCardsText = SourceLine.CARD + SourceFormat.INDICATOR + 1;
    if (lines.size() != 1 || lines.get(0).text().length() <= secondCardsText) {
      return Optional.empty();
    }
    SourceLine line = lines.get(0);
    Optional<Reading> whole =
        line.text().contains("*>")
            ? Optional.empty()
            : read(Left.FREE, Right.OPEN, 0).filter(reading -> !reading.tokens.isEmpty());
    if (whole.isPresent()) {
      return whole;
    }
    lines = line.cards(source);
    Optional<Reading> cards = any();
    lines = List.of(line);
    // A comment on the first card must not hide a mistake on a later one.
    if (cards.isEmpty() && line.text().length() > 2 * SourceLine.CARD) {
      throw requireNonNull(furthest);
    }
    return cards;
  }

  private Optional<Reading> any() {
    boolean textInMargin =
        lines.stream()
            .anyMatch(
                line ->
                    line.textStart(0) < SourceFormat.INDICATOR
                        && !SourceFormat.isCommentMark(line.at(line.textStart(0))));
    int indent = lines.stream().mapToInt(line -> line.textStart(0)).min().orElse(0);
    return (textInMargin ? loose(Left.FREE) : Optional.<Reading>empty())
        .or(() -> fixed(0))
        .or(() -> indent > 0 ? loose(Left.FREE) : Optional.empty())
        .or(() -> loose(Left.NUMBERED))
        .or(() -> indent > 0 ? fixed(indent) : Optional.empty())
        .or(() -> read(Left.FREE, Right.CUT, 0));
  }

  private Optional<Reading> loose(Left left) {
    return read(left, Right.OPEN, 0).or(() -> read(left, Right.TAGGED, 0));
  }

  private Optional<Reading> fixed(int indent) {
    Optional<Reading> marksAreComments = margins(Left.FIXED, indent);
    int indicator = indent + SourceFormat.INDICATOR;
    List<SourceLine> marked =
        lines.stream()
            .filter(line -> SourceFormat.markInMargin(line, indent) >= 0)
            .filter(line -> line.text().length() > indicator)
            .filter(line -> !SourceFormat.isCommentMark(line.at(indicator)))
            .toList();
    if (marked.isEmpty()) {
      return marksAreComments;
    }
    Optional<Reading> strict = margins(Left.STRICT, indent);
    if (differ(strict, marksAreComments)) {
      SourceLine line = marked.get(0);
      throw ambiguous(
          new SourcePosition(source, line.number(), SourceFormat.markInMargin(line, indent) + 1),
          "the compiler ignores a comment mark in columns 1-6, so this line may be an entry or a comment. Move the mark to column 7, or remove it");
    }
    return marksAreComments.or(() -> strict);
  }

  private Optional<Reading> margins(Left left, int indent) {
    int end = indent + SourceFormat.TEXT_END;
    int width = lines.stream().mapToInt(line -> line.text().length()).max().orElse(0);
    Supplier<Optional<Reading>> uncut =
        () -> read(left, Right.OPEN, indent).or(() -> read(left, Right.TAGGED, indent));
    // Of two errors on one line the first is shown, so the likelier reading goes first.
    boolean cards = width <= indent + SourceLine.CARD;
    Optional<Reading> open = cards ? Optional.empty() : uncut.get();
    Optional<Reading> cut = read(left, Right.CUT, indent);
    if (cards && (cut.isEmpty() || width > end)) {
      open = uncut.get();
    }
    if (!differ(cut, open)) {
      return cut.isPresent() ? cut : open;
    }
    List<CobolToken> all = open.orElseThrow().tokens;
    if (all.stream().anyMatch(token -> token.place().column() > indent + SourceLine.CARD)) {
      return open;
    }
    SourcePosition place =
        all.stream()
            .filter(token -> token.place().column() + token.text().length() - 1 > end)
            .map(CobolToken::place)
            .findFirst()
            .orElse(new SourcePosition(source, 1, end + 1));
    throw ambiguous(
        place,
        "fixed format ignores the text past column 72 and free format reads it, and the layouts"
            + " differ. Move it to a line of its own, or remove it");
  }

  /** No {@link SourceError}, as no other reading may take the place of these two. */
  private static ZferryException ambiguous(SourcePosition place, String problem) {
    return ZferryException.setup("%s", place.error(problem));
  }

  private static boolean differ(Optional<Reading> one, Optional<Reading> other) {
    return one.isPresent() && other.isPresent() && !shape(one.get()).equals(shape(other.get()));
  }

  private static List<String> shape(Reading reading) {
    return reading.entries.stream().map(Entry::declaration).toList();
  }

  private Optional<Reading> read(Left left, Right right, int indent) {
    CobolLexer lexer = new CobolLexer(source);
    List<CobolToken> tokens;
    try {
      tokens = new SourceFormat(left, right, indent).tokens(source, lines, lexer);
    } catch (SourceError wrong) {
      return failed(earliest(wrong, lexer.tokens()));
    }
    try {
      return Optional.of(new Reading(tokens, parser.entries(tokens)));
    } catch (SourceError wrong) {
      return failed(wrong);
    }
  }

  /** A reading may have gone wrong long before its text could no longer be cut into tokens. */
  private SourceError earliest(SourceError late, List<CobolToken> before) {
    try {
      parser.entries(before);
      return late;
    } catch (SourceError early) {
      return early.line() < before.get(before.size() - 1).place().line() ? early : late;
    }
  }

  /** The reading that got furthest is the likeliest, so its error is the one to show. */
  private Optional<Reading> failed(SourceError wrong) {
    if (furthest == null || wrong.line() > furthest.line()) {
      furthest = wrong;
    }
    return Optional.empty();
  }
}
