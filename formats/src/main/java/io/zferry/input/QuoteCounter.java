package io.zferry.input;

import java.io.IOException;
import java.io.Reader;

/**
 * Watches a CSV text for a quote that is never closed, which FastCSV lets swallow all later rows.
 */
final class QuoteCounter extends Reader {
  private final Reader in;
  private final char delimiter;
  private long characters;
  private boolean quoted;
  private boolean mayOpen = true;
  private boolean ended;

  QuoteCounter(Reader in, char delimiter) {
    this.in = in;
    this.delimiter = delimiter;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    ended = count < 0;
    int seen = offset;
    for (int i = offset; i < offset + count; i++) {
      if (buffer[i] == '"') {
        mayOpen = quoted || mayOpenAfter(buffer, seen, i);
        quoted ^= mayOpen;
        seen = i + 1;
      }
    }
    mayOpen = mayOpenAfter(buffer, seen, offset + count);
    characters += Math.max(0, count);
    return count;
  }

  /** A quote opens a cell only at its start, or right after another, spaces aside. */
  private boolean mayOpenAfter(char[] buffer, int from, int end) {
    for (int i = end - 1; i >= from; i--) {
      if (buffer[i] != ' ') {
        return buffer[i] == delimiter || buffer[i] == '\n' || buffer[i] == '\r';
      }
    }
    return mayOpen;
  }

  long characters() {
    return characters;
  }

  boolean endedInQuotes() {
    return ended && quoted;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
