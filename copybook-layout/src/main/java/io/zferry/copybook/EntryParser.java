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

  static List<Entry> parse(List<CobolToken> pieces, Pictures pictures) {
    CobolTokens in = new CobolTokens(join(pieces));
    List<Entry> entries = new ArrayList<>();
    Entry previous = null;
    while (in.hasNext()) {
      if (skipHeader(in)) {
        continue;
      }
      SourcePosition place = in.peek().place();
      int start = in.position();
      Entry entry = new Entry(place, level(in), name(in));
      int clauses = in.position();
      new Clauses(in, entry, pictures).read();
      if (entry.level <= DEEPEST || entry.level == Entry.STANDALONE) {
        entry.comment = Comments.of(in.since(start));
        entries.add(entry);
      } else if (entry.level == Entry.CONDITION && previous != null) {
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
          .error("this is a program. Supply only the record description, starting at its 01 level");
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
