package io.zferry.frontend;

import java.util.List;

/** A position in a list of tokens. Past the last token it returns the end token. */
public class TokenCursor<T extends TokenCursor.Word> {
  /** A token that can be compared with a keyword. */
  public interface Word {
    boolean is(String keyword);
  }

  private final List<T> tokens;
  private final T end;
  private int next;

  protected TokenCursor(List<T> tokens, T end) {
    this.tokens = tokens;
    this.end = end;
  }

  public final boolean hasNext() {
    return next < tokens.size();
  }

  public final T peek() {
    return peek(0);
  }

  /** The token that is so many places ahead, or behind for a negative number. */
  public final T peek(int ahead) {
    int index = next + ahead;
    return index >= 0 && index < tokens.size() ? tokens.get(index) : end;
  }

  /** How many tokens have been taken. */
  public final int position() {
    return Math.min(next, tokens.size());
  }

  /** The tokens that have been taken since a {@link #position}. */
  public final List<T> since(int position) {
    return tokens.subList(position, position());
  }

  public final T take() {
    T token = peek();
    next++;
    return token;
  }

  /** Takes the next token if it is this keyword. */
  public final boolean accept(String keyword) {
    boolean found = peek().is(keyword);
    next += found ? 1 : 0;
    return found;
  }

  /** Takes the next token if it is any of these keywords. */
  public final boolean acceptAny(String... keywords) {
    for (String keyword : keywords) {
      if (accept(keyword)) {
        return true;
      }
    }
    return false;
  }

  /** Takes the next tokens if they are all of these keywords, in order. */
  public final boolean acceptPhrase(String... keywords) {
    for (int i = 0; i < keywords.length; i++) {
      if (!peek(i).is(keywords[i])) {
        return false;
      }
    }
    next += keywords.length;
    return true;
  }
}
