package io.zferry.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.layout.DelimitedFormat;
import java.util.Arrays;

/** Cuts one delimited record, in UTF-8, into its values. For one thread. */
final class DelimitedCells {
  private static final int NO_QUOTE = 256;

  private final byte[] separator;
  private final int quote;
  private byte[] text = new byte[0];
  private int limit;
  private int next;

  /** The current value's place in the text. Its doubled quotes are single by then. */
  int start;

  int end;
  boolean quoted;

  DelimitedCells(DelimitedFormat format) {
    separator = format.separator().getBytes(UTF_8);
    quote = format.quote().isEmpty() ? NO_QUOTE : format.quote().charAt(0);
  }

  void begin(byte[] record, int length) {
    text = record;
    limit = length;
    next = 0;
  }

  boolean hasNext() {
    return next <= limit;
  }

  /** Where the next value starts. */
  int position() {
    return Math.min(next, limit);
  }

  /** Moves to the next value. Returns false if its quotes are not in order. */
  boolean next() {
    int at = skipBlanks(next);
    quoted = at < limit && text[at] == quote;
    if (quoted) {
      at = unquote(at + 1);
    } else {
      start = next;
      while (at < limit && !isSeparator(at)) {
        at++;
      }
      end = at;
    }
    next = at + separator.length;
    return at == limit || at < limit && isSeparator(at);
  }

  /** Returns where the delimiter should be, or more than the limit if the quote is not closed. */
  private int unquote(int from) {
    start = from;
    end = from;
    for (int at = from; at < limit; at++) {
      if (text[at] == quote && (++at == limit || text[at] != quote)) {
        return skipBlanks(at);
      }
      text[end++] = text[at];
    }
    return limit + 1;
  }

  private int skipBlanks(int from) {
    int at = from;
    while (at < limit && text[at] == ' ') {
      at++;
    }
    return at;
  }

  private boolean isSeparator(int at) {
    return text[at] == separator[0]
        && (separator.length == 1
            || at + separator.length <= limit
                && Arrays.equals(text, at, at + separator.length, separator, 0, separator.length));
  }

  void trim() {
    while (start < end && text[end - 1] == ' ') {
      end--;
    }
  }
}
