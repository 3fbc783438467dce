package io.zferry.copybook;

import io.zferry.error.ZferryException;
import io.zferry.layout.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the entries that shape a record. Levels 66 and 78 are checked and dropped. */
final class EntryParser {
  private static final int DEEPEST = 49;
  private static final Set<String> CLAUSES =
      Set.of(
          ("PIC PICTURE USAGE GROUP-USAGE SIGN LEADING TRAILING OCCURS REDEFINES RENAMES VALUE"
                  + " VALUES SYNC SYNCHRONIZED BLANK JUST JUSTIFIED EXTERNAL GLOBAL VOLATILE IS"
                  + " DYNAMIC BYTE-LENGTH")
              .split(" "));

  /** Reserved words that copybooks written by hand or by other tools use as names. */
  private static final Set<String> MISUSED =
      Set.of(
          "VALUE VALUES SIGN USAGE INDEX POINTER OBJECT BLANK DYNAMIC EXTERNAL GLOBAL VOLATILE"
              .split(" "));

  private EntryParser() {}

  static boolean startsClause(String word) {
    return CLAUSES.contains(word) || CobolUsage.named(word) != null;
  }

  /** Where it is {@code lenient}, a wrong clause or a missing member is noted in its entry. */
  static List<Entry> parse(List<CobolToken> pieces, Pictures pictures, boolean lenient) {
    CobolTokens in = new CobolTokens(join(pieces));
    List<Entry> entries = new ArrayList<>();
    Entry previous = null;
    FileDescription file = null;
    while (in.hasNext()) {
      int start = in.position();
      CobolToken first = in.peek();
      if (skipHeader(in)) {
        if (first.kind() != CobolToken.Kind.PERIOD) {
          List<CobolToken> header = in.since(start);
          file =
              first.is("FD") || first.is("SD")
                  ? FileDescription.of(header.subList(1, header.size()))
                  : null;
          previous = null;
        }
        continue;
      } else if (first.kind() == CobolToken.Kind.MISSING) {
        Entry gap = new Entry(first.place(), previous == null ? 1 : DEEPEST, Entry.FILLER);
        gap.fault = in.take().missingMember();
        entries.add(gap);
        continue;
      }
      SourcePosition place = first.place();
      Entry entry = new Entry(place, level(in), name(in));
      int clauses = in.position();
      entry.file = file;
      readClauses(in, entry, pictures, lenient);
      if (entry.level <= DEEPEST || entry.level == Entry.STANDALONE) {
        entry.comment = Comments.of(in.since(start));
        entries.add(entry);
      } else if (entry.level == Entry.CONDITION && previous != null && entry.fault == null) {
        previous.conditions.add(ConditionValues.read(entry.name, in.since(clauses)));
      }
      previous = entry.level == Entry.CONDITION || entry.level == 78 ? previous : entry;
      if (entries.size() > Limits.ITEMS) {
        throw ZferryException.setup(
            place.source() + ": a copybook may have at most " + Limits.ITEMS + " items");
      }
    }
    return entries;
  }

  private static void readClauses(CobolTokens in, Entry entry, Pictures pictures, boolean lenient) {
    int start = in.position();
    try {
      new Clauses(in, entry, pictures).read();
    } catch (SourceError wrong) {
      while (lenient && !in.peek(-1).endsEntry() && in.hasNext()) {
        in.take();
      }
      // An entry that runs into the next one shows that the file is being read in the wrong format.
      if (!lenient
          || entry.level == Entry.CONDITION
          || in.since(start).stream().filter(token -> token.is("PIC")).count() > 1) {
        throw wrong;
      }
      entry.fault =
          in.since(start).stream()
              .filter(token -> token.kind() == CobolToken.Kind.MISSING)
              .findFirst()
              .map(CobolToken::missingMember)
              .orElse(wrong);
    }
  }

  /** Makes whole names and pictures of the pieces that replacing works on. */
  private static List<CobolToken> join(List<CobolToken> pieces) {
    List<CobolToken> words = new ArrayList<>();
    for (CobolToken piece : pieces) {
      int last = words.size() - 1;
      if (piece.glued()
          && piece.kind() == CobolToken.Kind.WORD
          && last >= 0
          && words.get(last).kind() == CobolToken.Kind.WORD) {
        words.set(last, words.get(last).withText(words.get(last).text() + piece.text()));
      } else {
        words.add(piece);
      }
    }
    return words;
  }

  private static boolean skipHeader(CobolTokens in) {
    if (in.peek(1).is("DIVISION") && !in.peek().is("DATA")) {
      throw in.peek()
          .place()
          .error("only a DATA DIVISION can stand in a member or on a line with other text");
    }
    if (!in.peek().isInteger()
        && (in.peek(1).is("SECTION") || in.peek(1).is("DIVISION"))
        && in.peek(2).endsEntry()) {
      in.take();
      in.take();
      return true;
    }
    if (in.acceptAny("FD", "SD")) {
      while (!in.peek().endsEntry() && !(in.atLineStart() && in.peek().is("01"))) {
        in.take();
      }
      return true;
    }
    return in.acceptKind(CobolToken.Kind.PERIOD);
  }

  private static int level(CobolTokens in) {
    CobolToken token = in.peek();
    int level =
        token.isInteger() && token.text().length() <= 2 ? Integer.parseInt(token.text()) : 0;
    if (level < 1 || (level > DEEPEST && !Set.of(66, 77, 78, 88).contains(level))) {
      throw in.expected("a level number (01 to 49, 66, 77 or 88)");
    }
    in.take();
    return level;
  }

  private static String name(CobolTokens in) {
    String word = in.peek().word();
    boolean alone = in.peek(1).endsEntry() && CobolUsage.named(word) == null;
    boolean misused = MISUSED.contains(word) && (alone || in.peek(1).word().startsWith("PIC"));
    if (in.peek().endsEntry() || (startsClause(word) && !misused)) {
      return Entry.FILLER;
    }
    if (!isName(in.peek())) {
      throw in.expected("a data name");
    }
    return in.take().text();
  }

  static boolean isName(CobolToken token) {
    return token.kind() == CobolToken.Kind.WORD
        && token.text().chars().anyMatch(Character::isLetter);
  }
}
