package io.zferry.db2;

import io.zferry.db2.LoadCard.Comparison;
import io.zferry.db2.LoadCard.Entry;
import io.zferry.db2.LoadCard.Into;
import io.zferry.db2.LoadCard.Scheme;
import io.zferry.db2.LoadCard.Span;
import io.zferry.error.ZferryException;
import io.zferry.layout.Limits;
import io.zferry.layout.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads LOAD statements. Options that do not shape the records are passed over. */
final class LoadParser {
  private static final Set<String> OPERAND_OPTIONS =
      Set.of("DISCARDDN", "ERRDDN", "MAPDDN", "SORTDEVT", "TEMPLATE", "LISTDEF");

  private final SqlTokens tokens;
  private LoadCard.@Nullable Delimiters delimiters;

  private LoadParser(SqlTokens tokens) {
    this.tokens = tokens;
  }

  static List<LoadCard> parse(String source, String text) {
    SqlTokens tokens = new SqlTokens(source, text);
    List<LoadCard> loads = new ArrayList<>();
    while (!tokens.atEnd()) {
      if (tokens.peek().is("LOAD")) {
        loads.add(new LoadParser(tokens).load());
      } else {
        skipOption(tokens);
      }
    }
    if (loads.isEmpty()) {
      throw ZferryException.setup(source + " has utility statements, but no LOAD among them");
    }
    return loads;
  }

  /** An option's operand may be spelt like a keyword. */
  private static void skipOption(SqlTokens tokens) {
    if (OPERAND_OPTIONS.stream().anyMatch(tokens.peek()::is)) {
      tokens.take();
    }
    tokens.skip();
  }

  private LoadCard load() {
    SqlToken place = tokens.take();
    String file = "SYSREC";
    Scheme scheme = Scheme.EBCDIC;
    List<Integer> ccsids = List.of();
    Storage.FloatFormat floats = Storage.FloatFormat.HEX;
    while (!tokens.peek().is("INTO")) {
      if (tokens.atEnd()) {
        throw tokens.peek().unexpected("INTO TABLE");
      } else if (tokens.accept("INDDN")) {
        tokens.accept("(");
        file = tokens.name().text();
      } else if (tokens.peek().is("ASCII") || tokens.peek().is("UNICODE")) {
        scheme = Scheme.valueOf(tokens.take().text());
      } else if (tokens.accept("CCSID")) {
        ccsids = ccsids();
      } else if (tokens.acceptPhrase("FLOAT", "(", "IEEE")
          || tokens.acceptPhrase("FLOAT", "IEEE")) {
        floats = Storage.FloatFormat.IEEE;
      } else if (tokens.accept("FORMAT")) {
        format();
      } else {
        skipOption(tokens);
      }
    }
    List<Into> tables = new ArrayList<>();
    while (tokens.accept("INTO")) {
      tokens.expect("TABLE");
      tables.add(into());
    }
    return new LoadCard(place, file, scheme, ccsids, floats, delimiters, tables);
  }

  /** Any of the three may be left out, as in CCSID(,1208). */
  private List<Integer> ccsids() {
    List<Integer> ccsids = new ArrayList<>();
    tokens.expect("(");
    do {
      ccsids.add(tokens.peek().isNumber() ? tokens.number() : 0);
    } while (tokens.accept(","));
    tokens.expect(")");
    return ccsids;
  }

  private void format() {
    if (tokens.accept("DELIMITED")) {
      Map<String, SqlToken> stated = new HashMap<>();
      while (Stream.of("COLDEL", "CHARDEL", "DECPT").anyMatch(tokens.peek()::is)) {
        stated.put(tokens.take().text(), tokens.take());
      }
      delimiters =
          new LoadCard.Delimiters(stated.get("COLDEL"), stated.get("CHARDEL"), stated.get("DECPT"));
    } else if (!tokens.acceptPhrase("SPANNED", "NO")) {
      throw tokens
          .peek()
          .error(
              "records in FORMAT "
                  + tokens.peek().text()
                  + " cannot be read. Unload the table in the default format, or DELIMITED");
    }
  }

  private Into into() {
    SqlToken place = tokens.peek();
    Db2TableName name = tokens.tableName();
    Comparison when = null;
    while (!tokens.accept("(")) {
      if (delimiters != null && (tokens.atEnd() || tokens.peek().is("CREATE"))) {
        return new Into(place, name, when, List.of());
      } else if (tokens.atEnd() || tokens.peek().is("INTO") || tokens.peek().is("LOAD")) {
        throw place.error("INTO TABLE " + name + " has no list of fields");
      } else if (tokens.accept("WHEN")) {
        when = comparison();
      } else {
        tokens.take();
      }
    }
    List<Entry> entries = new ArrayList<>();
    do {
      entries.add(entry());
      if (entries.size() > Limits.COLUMNS) {
        throw place.error(name + " has more than " + Limits.COLUMNS + " fields");
      }
    } while (tokens.accept(","));
    tokens.expect(")");
    return new Into(
        place, name, when == null && tokens.accept("WHEN") ? comparison() : when, entries);
  }

  private Entry entry() {
    SqlToken name = tokens.name();
    Span span = null;
    if (tokens.accept("POSITION")) {
      tokens.expect("(");
      span = tokens.accept("*") ? null : span();
      tokens.expect(")");
    }
    SqlToken type = tokens.take();
    SqlKind kind = SqlKind.named(type.text()).orElseThrow(() -> unreadable(name, type));
    List<Integer> sizes = List.of();
    Comparison nullIf = null;
    boolean external = false;
    while (!tokens.peek().is(",") && !tokens.peek().is(")")) {
      if (tokens.peek().is("(") && sizes.isEmpty()) {
        sizes = tokens.numbers();
      } else if (tokens.accept("NULLIF")) {
        nullIf = comparison();
      } else if (kind == SqlKind.PACKED && tokens.accept("ZONED")) {
        kind = SqlKind.ZONED;
      } else if (tokens.accept("BIT") || tokens.acceptPhrase("FOR", "BIT", "DATA")) {
        kind = kind.forBitData();
      } else if (kind == SqlKind.TIMESTAMP && tokens.acceptPhrase("WITH", "TIME", "ZONE")) {
        // Like a time of day, it stays text.
        kind = SqlKind.TIME;
      } else if (kind.isNumber() && tokens.accept("EXTERNAL")) {
        external = true;
      } else if (!isPlainWord(kind, tokens.peek())) {
        throw tokens.atEnd() ? tokens.peek().unexpected(")") : unreadable(name, tokens.peek());
      } else {
        tokens.take();
      }
    }
    return new Entry(name, span, type.text(), kind, sizes, external, nullIf);
  }

  /** Words that leave the bytes as the type's name says. Dates are always external. */
  private static boolean isPlainWord(SqlKind kind, SqlToken word) {
    return Stream.of("PACKED", "MIXED", "SBCS", "PRECISION", "TRUNCATE").anyMatch(word::is)
        || (word.is("EXTERNAL")
            && Set.of(SqlKind.DATE, SqlKind.TIME, SqlKind.TIMESTAMP).contains(kind));
  }

  private static ZferryException unreadable(SqlToken name, SqlToken word) {
    return word.error(
        name.text()
            + ": a field with \""
            + word.text()
            + "\" cannot be read. Is a comma or the type missing? If not, unload the column as CHAR, VARCHAR or DECIMAL");
  }

  private Span span() {
    SqlToken place = tokens.peek();
    int start = tokens.number();
    boolean ends = tokens.accept(":");
    int end = ends ? tokens.number() : start;
    if (start < 1 || end < start) {
      throw place.error("positions count from 1, and the end must not be before the start");
    }
    return new Span(start - 1, ends ? end - start + 1 : 0);
  }

  /** Takes (1:2)=X'0001', (NAME)='?', NAME='?' and (1:2 = X'0001'). */
  private Comparison comparison() {
    int open = 0;
    while (tokens.accept("(")) {
      open++;
    }
    SqlToken subject = tokens.peek();
    Span span = subject.isNumber() ? span() : null;
    if (span == null) {
      tokens.name();
    }
    open -= open > 0 && tokens.accept(")") ? 1 : 0;
    tokens.expect("=");
    SqlToken literal = tokens.take();
    boolean hex = literal.kind() == SqlToken.Kind.HEX && literal.text().length() % 2 == 0;
    if ((!hex && literal.kind() != SqlToken.Kind.TEXT) || literal.text().isEmpty()) {
      throw literal.unexpected("a constant such as X'FF' or '?'");
    }
    for (; open > 0; open--) {
      tokens.expect(")");
    }
    return new Comparison(subject, span, literal);
  }
}
