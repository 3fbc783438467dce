package io.zferry.db2;

import io.zferry.error.ZferryException;
import io.zferry.frontend.TokenCursor;
import io.zferry.layout.Limits;
import java.util.ArrayList;
import java.util.List;

/** A cursor over the tokens of SQL or utility statements. */
final class SqlTokens extends TokenCursor<SqlToken> {
  SqlTokens(String source, String text) {
    this(SqlLexer.tokens(source, text, Limits.COPYBOOK_WORDS + 1), source);
  }

  private SqlTokens(List<SqlToken> tokens, String source) {
    super(tokens, tokens.get(tokens.size() - 1));
    if (tokens.size() > Limits.COPYBOOK_WORDS + 1) {
      throw ZferryException.setup("%s has more than %d words", source, Limits.COPYBOOK_WORDS);
    }
  }

  boolean atEnd() {
    return peek().kind() == SqlToken.Kind.END;
  }

  void expect(String keyword) {
    if (!accept(keyword)) {
      throw peek().unexpected(keyword);
    }
  }

  boolean atName() {
    return peek().kind() == SqlToken.Kind.WORD || peek().kind() == SqlToken.Kind.QUOTED;
  }

  SqlToken name() {
    if (!atName() || peek().text().length() > Limits.NAME_CHARACTERS) {
      throw peek().unexpected("a name");
    }
    return take();
  }

  Db2TableName tableName() {
    Db2TableName name = new Db2TableName("", name().text());
    while (accept(".") || accept("/")) {
      name = new Db2TableName(name.table(), name().text());
    }
    return name;
  }

  int number() {
    SqlToken token = take();
    String digits = token.text().replaceFirst("^0+(?=.)", "");
    if (!token.isNumber()
        || digits.length() > 8
        || Integer.parseInt(digits) > Limits.RECORD_LENGTH) {
      throw token.unexpected("a number of at most " + Limits.RECORD_LENGTH);
    }
    return Integer.parseInt(digits);
  }

  /** The numbers of a list in parentheses, or none where no list comes next. */
  List<Integer> numbers() {
    List<Integer> numbers = new ArrayList<>();
    if (accept("(")) {
      do {
        numbers.add(number());
      } while (accept(","));
      expect(")");
    }
    return numbers;
  }

  /** Passes over one token, or over a pair of parentheses with all that they hold. */
  void skip() {
    int depth = 0;
    do {
      SqlToken token = take();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    } while (depth > 0 && !atEnd());
  }
}
