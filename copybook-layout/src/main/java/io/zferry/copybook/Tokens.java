package io.zferry.copybook;

import java.util.List;

/** A cursor over tokens. Past the last one it gives an END token. */
final class Tokens {
  private final List<Token> tokens;
  private final Token end;
  private int next;

  Tokens(List<Token> tokens) {
    this.tokens = tokens;
    SourcePosition last =
        tokens.isEmpty() ? new SourcePosition("", 1, 1) : tokens.get(tokens.size() - 1).place();
    end = new Token(Token.Kind.END, "", last, false);
  }

  boolean hasNext() {
    return next < tokens.size();
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return next + ahead < tokens.size() ? tokens.get(next + ahead) : end;
  }

  Token take() {
    Token token = peek();
    next++;
    return token;
  }

  /** Takes the next token if it is one of these words. */
  boolean accept(String... words) {
    for (String word : words) {
      if (peek().is(word)) {
        next++;
        return true;
      }
    }
    return false;
  }

  boolean accept(Token.Kind kind) {
    boolean found = peek().kind() == kind;
    next += found ? 1 : 0;
    return found;
  }

  boolean atLineStart() {
    return next == 0 || !hasNext() || tokens.get(next - 1).place().line() != peek().place().line();
  }

  /** Whether the next token is a whole word, and no part of a tagged name or a picture. */
  boolean atWhole(String word) {
    return peek().is(word)
        && !peek().glued()
        && !(peek(1).glued() && peek(1).kind() == Token.Kind.WORD);
  }

  SourceError expected(String what) {
    boolean tag = peek().kind() == Token.Kind.LITERAL || peek().word().startsWith(":");
    String hint = tag ? ". If that is a tag, replace it with --replacing" : "";
    return peek().place().error("expected " + what + ", but found " + peek().shown() + hint);
  }
}
